package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.DialogState;
import io.parley.FailedMessage;
import io.parley.Side;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredSide;
import io.parley.engine.patterns.ChannelsAndTopics;
import io.parley.engine.store.watch.DialogSurvey;
import io.parley.engine.store.watch.DialogSurvey.Deserted;
import io.parley.engine.store.watch.DialogSurvey.Failed;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Dialogs that are held up by a message of their own, have lost messages to the dead letters, or are left half closed. */
record DialogChecks(DiagnosisRun exam) {
    private static final int NAMED_PER_QUEUE = 5;
    private static final int PILE = 100;

    void run() {
        List<Failed> failed = exam.sides.isEmpty()
                ? exam.failed().stream().filter(one -> exam.covers(one.side())).toList()
                : exam.sides.stream()
                        .flatMap(side -> exam.survey.failed(side.handle()).stream())
                        .toList();
        byQueue(failed, FailedMessage.State.PARKED).forEach(this::parked);
        byQueue(failed, FailedMessage.State.RETRYING).forEach(this::failing);
        if (exam.sides.isEmpty()) {
            deadLetters();
            halfClosed();
        } else {
            exam.sides.forEach(this::oneSide);
            deadLettersOf(exam.sides.get(0).conversationId());
        }
    }

    void deadLettersOf(UUID conversation) {
        List<String> reasons = Stream.of(Side.values())
                .flatMap(side -> exam.survey.deadLetterReasons(Handles.of(conversation, side)).stream())
                .toList();
        if (!reasons.isEmpty()) {
            exam.warn(
                    Code.DEAD_LETTERS,
                    "conversation " + conversation,
                    "Dialog " + conversation + " has " + FindingText.count(reasons.size(), "dead letter") + ": "
                            + FindingText.ending(reasons.get(0)),
                    "See them with 'parley peek --failed', then retry or discard them.");
        }
    }

    private Map<String, List<Failed>> byQueue(List<Failed> failed, FailedMessage.State state) {
        return failed.stream()
                .filter(one -> one.state() == state)
                .collect(Collectors.groupingBy(
                        one -> exam.queueName(one.side().queueId()), TreeMap::new, Collectors.toList()));
    }

    private void parked(String queue, List<Failed> parked) {
        parked.stream()
                .limit(NAMED_PER_QUEUE)
                .forEach(one -> exam.stuck(
                        Code.DIALOG_PARKED,
                        "dialog " + one.side().handle(),
                        "Dialog " + Handles.conversationId(one.side().handle()) + " on queue " + queue
                                + " is parked behind message " + one.id()
                                + ", which failed " + FindingText.count(one.attempts(), "time") + ": "
                                + FindingText.ending(one.reason()),
                        FindingText.retryOrDiscard(one.id())));
        if (parked.size() > NAMED_PER_QUEUE) {
            exam.stuck(
                    Code.DIALOG_PARKED,
                    "queue " + queue,
                    "Queue " + queue + " has " + atLeast(exam.failed())
                            + FindingText.count(parked.size() - NAMED_PER_QUEUE, "more parked dialog") + ".",
                    listThem(queue));
        }
    }

    private void failing(String queue, List<Failed> failing) {
        Failed worst = Collections.max(failing, Comparator.comparingInt(Failed::attempts));
        exam.warn(
                Code.MESSAGE_FAILING,
                "queue " + queue,
                "Queue " + queue + " has " + FindingText.count(failing.size(), "failing message") + "; " + worst.id()
                        + " has failed " + FindingText.count(worst.attempts(), "time") + ": "
                        + FindingText.ending(worst.reason()),
                "Mend the cause before the attempts run out; 'parley retry " + worst.id() + "' tries again at once.");
    }

    private void deadLetters() {
        Set<String> asked = exam.queues().stream().map(exam.catalog::nameOf).collect(Collectors.toSet());
        new TreeMap<>(exam.op.storage().deadLetters().counts()).forEach((queue, count) -> {
            if (exam.path == null || asked.contains(queue)) {
                exam.warn(
                        Code.DEAD_LETTERS,
                        "queue " + queue,
                        "Queue " + queue + " has " + FindingText.count(count, "dead letter") + ".",
                        listThem(queue));
            }
        });
    }

    /** Those that a reader has yet to get to are only a backlog. */
    private void halfClosed() {
        List<Deserted> sample = exam.survey.deserted();
        Map<Integer, Boolean> read = new HashMap<>();
        sample.stream()
                .filter(one -> !ChannelsAndTopics.CHANNELS.includes(one.side().handle()))
                .filter(one -> exam.covers(one.side())
                        && !(one.hasMessages()
                                && read.computeIfAbsent(one.side().queueId(), exam::isRead)))
                .collect(
                        Collectors.groupingBy(one -> exam.serviceName(one.side()), TreeMap::new, Collectors.counting()))
                .forEach((service, count) -> {
                    if (count >= PILE) {
                        exam.warn(
                                Code.HALF_CLOSED_DIALOGS,
                                "service " + service,
                                "Service '" + service + "' has " + atLeast(sample) + FindingText.count(count, "dialog")
                                        + " that the other side has ended and it has not.",
                                "Have its program END CONVERSATION on each EndDialog and Error, as a message-driven bean does by itself; sys.conversation_endpoints shows those to end, in state DI or ER.");
                    }
                });
    }

    private void oneSide(StoredSide side) {
        long now = exam.op.now();
        String subject = "dialog " + side.handle();
        long due = exam.survey.headDue(side);
        if (due > now) {
            exam.warn(
                    Code.MESSAGE_DELAYED,
                    subject,
                    "The next message of dialog " + side.conversationId() + " is delayed or postponed until "
                            + Instant.ofEpochMilli(due) + ", and later ones wait behind it.",
                    "Wait for " + FindingText.duration(due - now) + ".");
        }
        DialogState state = side.state(now);
        boolean left = state == DialogState.DISCONNECTED_INBOUND || state == DialogState.ERROR;
        if (left && !exam.survey.hasMessages(side.handle(), now)) {
            exam.warn(
                    Code.HALF_CLOSED_DIALOGS,
                    subject,
                    "Dialog " + side.conversationId() + " is in state " + state + ", and service '"
                            + exam.op.serviceName(side) + "' has not ended it.",
                    "END CONVERSATION '" + side.handle() + "';");
        }
    }

    private static String atLeast(List<?> sample) {
        return sample.size() > DialogSurvey.SAMPLE / 2 ? "at least " : "";
    }

    private static String listThem(String queue) {
        return "See them with " + FindingText.peekFailed(queue) + ", then retry or discard them.";
    }
}
