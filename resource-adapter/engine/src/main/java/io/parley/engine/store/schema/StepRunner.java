package io.parley.engine.store.schema;

import io.parley.BrokerException;
import io.parley.engine.model.Log;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.SqlFailures;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;

/**
 * Takes the steps that an unfinished schema lacks. Each step or page is a transaction that starts from what the database
 * has recorded, so a kill loses only that one, and servers that start together take turns.
 */
final class StepRunner {
    private static final long LOG_EVERY_NANOS = TimeUnit.SECONDS.toNanos(5);

    private final DirectConnection db;
    private final SchemaScripts scripts;
    private final List<SchemaStep> steps;
    private final int rowsPerPage;
    private long rowsChanged;
    private long loggedAt = System.nanoTime() - LOG_EVERY_NANOS;

    StepRunner(DirectConnection db, SchemaScripts scripts, int rowsPerPage) {
        this.db = db;
        this.scripts = scripts;
        this.steps = scripts.steps();
        this.rowsPerPage = rowsPerPage;
    }

    void finish() throws SQLException {
        boolean more = true;
        while (more) {
            more = db.inTransaction(this::advance);
        }
        if (db.inTransaction(() -> db.update(SchemaVersion.FINISH)) > 0) {
            Log.SCHEMA_MIGRATED.log(db.schema(), SchemaScripts.VERSION);
        }
    }

    /** Returns whether there is more to do. */
    private boolean advance() throws SQLException {
        if (!db.hasTable(SchemaProgress.TABLE)) {
            return false;
        }
        SchemaProgress progress = SchemaProgress.read(db);
        if (!progress.belongsTo(steps)) {
            throw new BrokerException("Schema " + db.schema() + " was left unfinished by a build of Parley that takes"
                    + " other steps; let that build finish it.");
        }
        if (progress.done() == steps.size()) {
            db.update(SchemaProgress.DROP);
            return false;
        }
        logNowAndThen(progress);
        SchemaStep step = steps.get(progress.done());
        try {
            Optional<SchemaStep.Page> page = step.pageAfter(db, progress.lastHandle(), rowsPerPage);
            if (page.isPresent()) {
                takePage(step, page.get(), progress);
            } else {
                takeWhole(step, progress);
            }
        } catch (SQLException e) {
            throw SqlFailures.translate(
                    "Schema " + db.schema() + " is unfinished, and the next attempt goes on from step "
                            + (progress.done() + 1) + " of " + steps.size() + " (" + step.firstLine()
                            + "), which failed",
                    e);
        }
        return true;
    }

    private void takePage(SchemaStep step, SchemaStep.Page page, SchemaProgress progress) throws SQLException {
        rowsChanged += step.run(db, page);
        UUID last = page.last();
        if (last == null) {
            progress.recordStep(db, steps);
        } else {
            progress.recordPage(db, last);
        }
    }

    private void takeWhole(SchemaStep step, SchemaProgress progress) throws SQLException {
        progress.recordBegun(db, true);
        try {
            rowsChanged += db.execute(step.whole());
        } catch (SQLException e) {
            if (!scripts.dialect().schemas().isFailureOfRepeat(e)) {
                throw e;
            }
            db.rollBackAfter(e);
            if (!progress.begun()) {
                // Somebody else's object is in the way, which the next attempt must not take for this step's work.
                db.inTransaction(() -> progress.recordBegun(db, false));
                throw e;
            }
        }
        progress.recordStep(db, steps);
    }

    private void logNowAndThen(SchemaProgress progress) {
        if (scripts.from() > 0 && System.nanoTime() - loggedAt >= LOG_EVERY_NANOS) {
            loggedAt = System.nanoTime();
            Log.SCHEMA_MIGRATING.log(db.schema(), scripts.from(), progress.done() + 1, steps.size(), rowsChanged);
        }
    }
}
