package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.engine.model.Stall;
import io.parley.engine.model.Stall.Kind;
import io.parley.engine.model.definition.Queue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Work that is ready and does not move, and what the servers know of why. */
record ProgressChecks(DiagnosisRun exam) {
    private static final long STILL_MILLIS = 60_000;

    private record Reported(String server, Stall stall) {}

    void run() {
        for (Queue queue : exam.queues()) {
            int id = exam.catalog.id(queue.key());
            reported(Kind.HANDLER_OVERDUE, id).forEach(overdue -> hungHandler(queue, overdue));
            stillSince(id)
                    .filter(since -> queue.enabled() && exam.hasReady(id))
                    .ifPresent(since -> stalled(queue, since));
        }
        background().forEach(this::failingWork);
        if (exam.path == null) {
            outbox();
            reported(Kind.NOT_STARTED, 0).forEach(this::notStarted);
        }
    }

    /** Empty if any server that has a program for the queue has lately got on with it. */
    private Optional<Long> stillSince(int queueId) {
        long servers = exam.cluster.readings(queueId).stream()
                .filter(reading -> !reading.programs().isEmpty())
                .count();
        List<Long> times = reported(Kind.QUEUE_STILL, queueId)
                .map(still -> still.stall.since())
                .toList();
        return times.stream().max(Long::compare).filter(since -> times.size() == servers && isLongAgo(since));
    }

    private void stalled(Queue queue, long since) {
        int id = exam.catalog.id(queue.key());
        String cause = "";
        String remedy = "Take a thread dump of its servers to see what their readers wait for, and read their logs.";
        Optional<Reported> failing = reported(Kind.READERS_FAILING, id).findFirst();
        long overdue = reported(Kind.HANDLER_OVERDUE, id).count();
        if (overdue > 0) {
            cause = " Its readers are held up by " + FindingText.count(overdue, "handler") + " past the time-out.";
        } else if (failing.isPresent()) {
            cause = " Its readers fail in server " + failing.get().server + ": "
                    + FindingText.ending(failing.get().stall.cause());
            remedy = "Mend the cause, which that server has logged as PRLY0003.";
        } else if (exam.cluster.servers().stream()
                .flatMap(server -> server.holds().stream())
                .anyMatch(hold -> hold.queueId() == id)) {
            cause = " A long transaction holds one or more of its groups.";
        } else if (exam.failed().stream().anyMatch(one -> one.side().queueId() == id)) {
            cause = " Some of its messages are failing.";
            remedy = "See why with " + FindingText.peekFailed(queue.name()) + ".";
        } else if (background().findAny().isPresent()) {
            cause = " Background work is failing.";
            remedy = "Mend that first.";
        }
        exam.stuck(
                Code.QUEUE_STALLED,
                "queue " + queue.name(),
                "Queue " + queue.name() + " has messages ready and a program, yet none has been handled for "
                        + exam.ago(since) + "." + cause,
                remedy);
    }

    private void hungHandler(Queue queue, Reported overdue) {
        exam.stuck(
                Code.HANDLER_HUNG,
                "queue " + queue.name(),
                "A handler of queue " + queue.name() + " has run for " + exam.ago(overdue.stall.since())
                        + " on thread " + overdue.stall.subject() + " of server " + overdue.server
                        + ", past its transaction's time-out. It keeps a reader, and its group, until it returns.",
                "Take a thread dump of that server to see what the handler waits for, and give that wait a limit."
                        + " Restarting the server frees the group.");
    }

    private void failingWork(Reported work) {
        Stall stall = work.stall;
        exam.add(
                isLongAgo(stall.since()),
                Code.BACKGROUND_FAILING,
                "server " + work.server,
                "Background work (" + stall.subject() + ") in server " + work.server + " has "
                        + (stall.kind() == Kind.WORK_HUNG ? "hung" : "been failing") + " for "
                        + exam.ago(stall.since()) + ": " + FindingText.ending(stall.cause()),
                "Mend the cause, which that server has logged as PRLY0003. The work then goes on by itself.");
    }

    private void outbox() {
        var outbox = exam.op.storage().outbox();
        Long first = outbox.oldestId().orElse(null);
        if (first == null) {
            return;
        }
        if (exam.cluster.servers().isEmpty()) {
            exam.stuck(
                    Code.OUTBOX_STALLED,
                    "outbox",
                    "The outbox holds " + FindingText.count(outbox.rows(), "row") + ", and no server is running.",
                    "Start a server.");
        }
        reported(Kind.OUTBOX_STILL, 0)
                .map(Reported::stall)
                .filter(still -> still.subject().equals(first.toString()) && isLongAgo(still.since()))
                .findFirst()
                .ifPresent(still -> exam.stuck(
                        Code.OUTBOX_STALLED,
                        "outbox",
                        "The outbox holds " + FindingText.count(outbox.rows(), "row") + ", and the first, with the id "
                                + first + ", has not moved for " + exam.ago(still.since()) + ".",
                        background().findAny().isPresent()
                                ? "Mend the background work that is failing."
                                : "End the long transaction that has sent with that row's key or, on Derby, has"
                                        + " written to the outbox."));
    }

    private void notStarted(Reported late) {
        exam.stuck(
                Code.NOT_STARTED,
                "server " + late.server,
                late.stall.subject() + " has been unable to start in server " + late.server + " for "
                        + exam.ago(late.stall.since()) + ". " + FindingText.ending(late.stall.cause()),
                "Mend the cause, which that server has logged as PRLY0903. It then starts by itself.");
    }

    private Stream<Reported> background() {
        return Stream.concat(reported(Kind.WORK_FAILING, 0), reported(Kind.WORK_HUNG, 0));
    }

    private Stream<Reported> reported(Kind kind, int queueId) {
        return exam.cluster.servers().stream()
                .flatMap(report -> report.stalls().stream()
                        .filter(stall -> stall.kind() == kind && stall.queueId() == queueId)
                        .map(stall -> new Reported(report.server().name(), stall)));
    }

    private boolean isLongAgo(long time) {
        return exam.op.now() - time >= STILL_MILLIS;
    }
}
