package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.engine.dialog.CopyDetector;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Hold;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.watch.DatabaseSessions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Long transactions, and pools that are too small. */
record ServerChecks(DiagnosisRun exam) {
    private static final long LONG_MILLIS = 10_000;
    private static final long STUCK_MILLIS = 60_000;
    private static final long OLD_SNAPSHOT_MILLIS = 300_000;

    /** For background work, and for Derby's guard or PostgreSQL's LISTEN. */
    private static final int OWN_CONNECTIONS = 2;

    private record Holder(String server, String thread, long since) {}

    void run() {
        exam.op
                .dialogs()
                .copyDetector()
                .hold()
                .ifPresent(hold -> exam.stuck(Code.DATABASE_COPIED, "the broker", hold.problem(), CopyDetector.REMEDY));
        long now = exam.op.now();
        String product = exam.op.dialogs().store().product();
        var sessions = exam.op.storage().sessions();
        Map<Holder, List<Hold>> holders = new LinkedHashMap<>();
        for (ServerReport report : exam.cluster.servers()) {
            report.holds()
                    .forEach(hold -> holders.computeIfAbsent(
                                    new Holder(report.server().name(), hold.thread(), hold.since()),
                                    any -> new ArrayList<>())
                            .add(hold));
        }
        holders.forEach(this::held);
        // A session tells neither its groups nor its server, so sessions are named only if the servers own up to fewer.
        List<DatabaseSessions.Open> open = sessions.onDialogs(now - LONG_MILLIS);
        if (open.size() > holders.size()) {
            open.forEach(session -> exam.add(
                    exam.path == null && now - session.since() >= STUCK_MILLIS,
                    Code.GROUP_HELD,
                    session.who(),
                    "The transaction of " + session.who() + " has been open for " + exam.ago(session.since())
                            + ", and may hold conversation groups.",
                    "Commit it or roll it back, or end it in " + product + ": " + session.ending()));
        }
        if (exam.path != null) {
            // The rest is about the broker as a whole, and holds up no dialog more than another.
            return;
        }
        exam.cluster.servers().forEach(this::pool);
        sessions.blockingVacuum(now - OLD_SNAPSHOT_MILLIS)
                .forEach(session -> exam.warn(
                        Code.OLD_SNAPSHOT,
                        session.who(),
                        product + "'s " + session.who() + " has kept vacuum from removing dead rows for "
                                + exam.ago(session.since()) + ", so the queues grow and slow down.",
                        "Let it finish, or end it in " + product + ": " + session.ending()));
    }

    private void held(Holder holder, List<Hold> holds) {
        long age = exam.op.now() - holder.since;
        List<Hold> asked = holds.stream().filter(this::bearsOnQuestion).toList();
        if (age >= LONG_MILLIS && !asked.isEmpty()) {
            Hold first = asked.get(0);
            exam.add(
                    age >= STUCK_MILLIS,
                    Code.GROUP_HELD,
                    "conversation group " + first.groupId(),
                    "Conversation group " + first.groupId() + " of queue " + exam.queueName(first.queueId())
                            + (holds.size() > 1 ? ", with others," : "") + " has been held for "
                            + exam.ago(holder.since) + " by the transaction of thread '" + holder.thread
                            + "' in server " + holder.server + ".",
                    "Take a thread dump of that server to see what the thread waits for, and have the transaction commit or roll back.");
        }
    }

    private boolean bearsOnQuestion(Hold hold) {
        return exam.sides.isEmpty()
                ? exam.path == null
                        || exam.queues().stream().anyMatch(queue -> exam.catalog.id(queue.key()) == hold.queueId())
                : exam.sides.stream().anyMatch(side -> hold.groupId().equals(side.groupId()));
    }

    private void pool(ServerReport report) {
        int pool = report.server().poolSize();
        int readers = report.queues().stream()
                .mapToInt(reading -> Math.min(reading.maxReaders(), cap(reading.queueId())))
                .sum();
        if (pool > 0 && readers + OWN_CONNECTIONS > pool) {
            exam.warn(
                    Code.POOL_TOO_SMALL,
                    "server " + report.server().name(),
                    "Server " + report.server().name() + " allows " + FindingText.count(readers, "reader")
                            + ", and its pool has " + FindingText.count(pool, "connection")
                            + ", of which the broker itself needs " + OWN_CONNECTIONS + ".",
                    "Raise the datasource's max-pool-size to " + (readers + OWN_CONNECTIONS)
                            + " plus what the application needs, or lower the beans' maxReaders.");
        }
    }

    private int cap(int queueId) {
        return exam.catalog
                .find(queueId, Queue.class)
                .map(Queue::activation)
                .map(Queue.Activation::maxReaders)
                .orElse(Integer.MAX_VALUE);
    }
}
