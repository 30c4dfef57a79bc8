package io.parley.engine.admin.search;

import io.parley.DialogSelector;
import io.parley.DialogState;
import io.parley.Side;
import io.parley.Story.Wait;
import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.DialogHistory;
import io.parley.engine.admin.browse.MessageArea;
import io.parley.engine.admin.browse.NamedSide;
import io.parley.engine.dialog.Operation;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says who waits for whom in one dialog. */
record WaitingParties(Operation op, DialogHistory history) {
    static List<Wait> of(Operation op, DialogHistory history) {
        var waits = new WaitingParties(op, history);
        List<Wait> forMessages = Stream.of(Side.values())
                .flatMap(sender -> waits.forMessage(sender).stream())
                .toList();
        return forMessages.isEmpty()
                ? waits.forEnd().or(waits::forAnswer).stream().toList()
                : forMessages;
    }

    /** The first message of a side that has yet to be handled. */
    private Optional<Wait> forMessage(Side sender) {
        return history.steps().stream()
                .flatMap(step -> step instanceof DialogHistory.Stored stored && stored.sender() == sender
                        ? Stream.of(stored.message())
                        : Stream.empty())
                .filter(message -> message.location().area() != MessageArea.RETAINED)
                .min(Comparator.comparing(message -> message.location().area() == MessageArea.DEAD_LETTER))
                .map(message -> waitOf(sender, reason(message)));
    }

    private String reason(BrowsedMessage message) {
        MessageOutcome fate = MessageOutcome.of(op, history, message);
        String state = switch (fate.kind()) {
            case RETRYING -> "has failed, and will be tried again.";
            case PARKED, POISON, DEAD_LETTER -> "needs an operator to retry or discard it.";
            case NOT_TRANSMITTED -> "has not been transmitted.";
            default -> "has yet to be received.";
        };
        return ("Message " + message.type() + " " + state + " " + fate.detail()).strip();
    }

    private Optional<Wait> forEnd() {
        return applications()
                .filter(party -> DialogSelector.HALF_ENDED.contains(party.state()))
                .findFirst()
                .map(party ->
                        waitOf(party.stored().side().opposite(), party.service() + " has yet to end the dialog."));
    }

    /** Only where it is known who sent last. */
    private Optional<Wait> forAnswer() {
        if (history.steps().isEmpty() || applications().noneMatch(party -> party.state() == DialogState.CONVERSING)) {
            return Optional.empty();
        }
        DialogHistory.Step last = history.steps().get(history.steps().size() - 1);
        Side sender = last instanceof DialogHistory.Stored stored
                ? stored.sender()
                : last instanceof DialogHistory.Gap gap ? gap.sender() : null;
        return Optional.ofNullable(sender)
                .map(side -> waitOf(
                        side,
                        history.service(side.opposite())
                                + " has the last message, and has neither answered nor ended."));
    }

    /** The sides that applications run. A channel's gets no answers, and the broker ends it. */
    private Stream<NamedSide> applications() {
        return history.parties().values().stream()
                .filter(party -> !op.kind(party.stored()).isReplaceable());
    }

    private Wait waitOf(Side waiter, String reason) {
        return new Wait(history.conversationId(), history.service(waiter), history.service(waiter.opposite()), reason);
    }
}
