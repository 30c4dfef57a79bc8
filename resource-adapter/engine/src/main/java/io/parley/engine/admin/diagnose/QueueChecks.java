package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.browse.QueueSurvey;
import io.parley.engine.store.watch.DialogSurvey.Failed;
import io.parley.engine.store.watch.DialogSurvey.Unsent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Whether each queue takes messages, and whether anybody takes them from it. */
record QueueChecks(DiagnosisRun exam) {
    static void run(DiagnosisRun exam) {
        if (!exam.catalog.broker().enabled()) {
            exam.stuck(
                    Code.BROKER_DISABLED,
                    "broker",
                    "The broker is disabled, so all that is sent waits in the transmission queue.",
                    "ALTER DATABASE CURRENT SET ENABLE_BROKER;");
        }
        var checks = new QueueChecks(exam);
        for (Queue queue : exam.queues()) {
            if (!queue.enabled()) {
                checks.off(queue);
            }
            checks.readers(queue);
        }
    }

    private void off(Queue queue) {
        int id = exam.catalog.id(queue.key());
        long waiting = exam.depth(id).messages()
                + exam.unsent.stream()
                        .filter(unsent ->
                                exam.queueOf(unsent.side().farService()).equals(Optional.of(queue)))
                        .mapToLong(Unsent::messages)
                        .sum();
        String reason = Objects.requireNonNullElse(queue.disabledReason(), "STATUS = OFF");
        Failed poison = exam.failed().stream()
                .filter(one -> reason.contains(one.id().toString()))
                .findFirst()
                .orElse(null);
        String subject = "queue " + queue.name();
        if (poison != null) {
            exam.stuck(
                    Code.QUEUE_OFF,
                    subject,
                    "Queue " + queue.name() + " was turned off by message " + poison.id() + " of dialog "
                            + Handles.conversationId(poison.side().handle()) + ", which failed "
                            + FindingText.count(poison.attempts(), "time") + ": "
                            + FindingText.ending(poison.reason()),
                    FindingText.retryOrDiscard(poison.id()));
        } else {
            exam.add(
                    waiting > 0 || exam.path != null,
                    Code.QUEUE_OFF,
                    subject,
                    "Queue " + queue.name() + " is off (" + reason + ")"
                            + (waiting > 0 && exam.sides.isEmpty()
                                    ? ", and " + FindingText.waiting(waiting) + " for it."
                                    : "."),
                    "ALTER QUEUE " + SuggestedSql.name(queue.queueName()) + " WITH STATUS = ON;");
        }
    }

    private void readers(Queue queue) {
        int id = exam.catalog.id(queue.key());
        List<String> programs = exam.cluster.programs(id);
        Queue.Activation activation = Objects.requireNonNullElse(queue.activation(), Queue.Activation.UNRESTRICTED);
        boolean allowsNone = Objects.equals(activation.maxReaders(), 0);
        if (exam.isPolled(id) || (!programs.isEmpty() && activation.enabled() && !allowsNone)) {
            return;
        }
        QueueSurvey.Depth depth = exam.ready.contains(id) ? exam.depth(id) : QueueSurvey.Depth.EMPTY;
        boolean backlog = depth.messages() > 0;
        boolean stuck = (backlog || !exam.sides.isEmpty()) && exam.hasReady(id);
        boolean isTarget = exam.targetQueue().equals(Optional.of(queue));
        String holds = "Queue " + queue.name()
                + (backlog
                        ? " holds " + FindingText.count(depth.messages(), "message") + ", the oldest for "
                                + exam.ago(depth.oldestEnqueuedAt()) + ", and"
                        : stuck ? " holds messages of this dialog, and" : " is there, but");
        if (programs.isEmpty() && (stuck || isTarget)) {
            exam.add(
                    stuck,
                    Code.NO_READER,
                    "queue " + queue.name(),
                    holds
                            + (exam.cluster.servers().isEmpty()
                                    ? " no server is running."
                                    : " no server has a service program for it."),
                    (exam.cluster.servers().isEmpty() ? "Start a server that has " : "Deploy ")
                            + exam.hostWords().serviceProgram(queue.name())
                            + ", or RECEIVE from the queue.");
        }
        if (!(stuck || isTarget || !programs.isEmpty())) {
            return;
        }
        String alter = "ALTER QUEUE " + SuggestedSql.name(queue.queueName()) + " WITH ACTIVATION (";
        stuck |= isTarget && exam.sides.isEmpty() && !programs.isEmpty();
        if (!activation.enabled()) {
            exam.add(
                    stuck,
                    Code.ACTIVATION_OFF,
                    "queue " + queue.name(),
                    holds + " its activation is off.",
                    alter + "STATUS = ON);");
        }
        if (allowsNone) {
            exam.add(
                    stuck,
                    Code.ACTIVATION_OFF,
                    "queue " + queue.name(),
                    holds + " its MAX_QUEUE_READERS is 0.",
                    alter + "MAX_QUEUE_READERS = " + ReaderSettings.DEFAULT_MAX_READERS + ");");
        }
    }
}
