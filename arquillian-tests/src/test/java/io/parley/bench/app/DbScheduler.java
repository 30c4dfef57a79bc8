package io.parley.bench.app;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.SchedulerBuilder;
import com.github.kagkarlsson.scheduler.task.TaskInstance;
import com.github.kagkarlsson.scheduler.task.helper.OneTimeTask;
import com.github.kagkarlsson.scheduler.task.helper.Tasks;
import io.parley.it.app.Ledger;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;

/**
 * A job queue in the database. It runs a job at least once, outside the job's transaction. It polls by lock-and-fetch,
 * except on MariaDB and MySQL, since it refuses that on MariaDB.
 */
final class DbScheduler {
    private static final double LOWER_LIMIT = 4;
    private static final double UPPER_LIMIT = 20;

    private DbScheduler() {}

    static void createTable() throws SQLException {
        String table = """
                CREATE TABLE scheduled_tasks (
                    task_name text NOT NULL, task_instance text NOT NULL, task_data bytea,
                    execution_time timestamptz NOT NULL, picked boolean NOT NULL, picked_by text,
                    last_success timestamptz, last_failure timestamptz, consecutive_failures integer,
                    last_heartbeat timestamptz, version bigint NOT NULL, priority smallint,
                    PRIMARY KEY (task_name, task_instance))""";
        ApplicationTable.LOCAL.execute(
                Ledger.isMysql()
                        ? table.replace("text", "varchar(100)")
                                .replace("bytea", "blob")
                                .replace("timestamptz", "datetime(6)")
                        : table);
        ApplicationTable.LOCAL.execute("CREATE INDEX by_time ON scheduled_tasks (execution_time)");
        ApplicationTable.LOCAL.execute("CREATE INDEX by_heartbeat ON scheduled_tasks (last_heartbeat)");
    }

    static double drain(int threads, int count) throws Exception {
        OneTimeTask<byte[]> task =
                Tasks.oneTime("job", byte[].class).execute((job, context) -> Meter.handle(ApplicationTable.LOCAL, 1));
        SchedulerBuilder builder = Scheduler.create(ApplicationTable.LOCAL.dataSource(), task)
                .threads(threads)
                .pollingInterval(Duration.ofMillis(50));
        Scheduler scheduler = Ledger.isMysql()
                ? builder.alwaysPersistTimestampInUTC()
                        .pollUsingFetchAndLockOnExecute(LOWER_LIMIT, UPPER_LIMIT)
                        .build()
                : builder.pollUsingLockAndFetch(LOWER_LIMIT, UPPER_LIMIT).build();
        scheduler.scheduleBatch(
                IntStream.range(0, count)
                        .<TaskInstance<?>>mapToObj(id -> task.instance(Integer.toString(id), Subject.BODY))
                        .toList(),
                Instant.now());
        ApplicationTable.LOCAL.execute("ANALYZE " + (Ledger.isMysql() ? "TABLE " : "") + "scheduled_tasks");
        Meter meter = Meter.expect(count);
        scheduler.start();
        try {
            return meter.awaitRate();
        } finally {
            scheduler.stop();
            ApplicationTable.LOCAL.checkAndClear(count);
        }
    }
}
