package io.parley.engine.dialog.change;

import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.catalog.WaitingMessages;
import io.parley.engine.store.sides.SideTable.Selection;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a change of definitions would break. Dialogs that the broker replaces count only by their messages.
 *
 * @param sides those of the applications' own dialogs
 * @param messages the applications' messages that have yet to be handled
 */
record ChangeImpact(long sides, long messages) {
    /**
     * Looks at the selected sides, and at the messages to and from them.
     *
     * @param breaksSide asked of each side that is open
     * @param breaksMessage asked with a message's sender and its type
     */
    static ChangeImpact to(
            Operation op,
            Selection selection,
            Predicate<StoredSide> breaksSide,
            BiPredicate<Side, String> breaksMessage) {
        Set<UUID> handles = new HashSet<>();
        op.storage().allSides().forEach(selection, handles::add);
        long sides = handles.stream()
                .filter(handle -> !op.dialogs().kind(handle).isReplaceable())
                .flatMap(handle -> op.sides().find(handle).stream())
                .filter(side -> !side.isClosed() && breaksSide.test(side))
                .count();
        var waiting = op.storage().waitingMessages();
        Stream<WaitingMessages.Tally> queued = waiting.queued(selection).stream()
                .filter(tally -> breaksMessage.test(Handles.side(tally.handle()).opposite(), tally.type()));
        Stream<WaitingMessages.Tally> untransmitted = waiting.untransmitted().stream()
                .filter(tally -> handles.contains(tally.handle()) || handles.contains(Handles.peer(tally.handle())))
                .filter(tally -> breaksMessage.test(Handles.side(tally.handle()), tally.type()));
        return new ChangeImpact(
                sides,
                Stream.concat(queued, untransmitted)
                        .filter(tally -> !Payload.isReserved(tally.type()))
                        .mapToLong(WaitingMessages.Tally::count)
                        .sum());
    }

    ChangeImpact plusMessages(long more) {
        return new ChangeImpact(sides, messages + more);
    }

    /** A sentence that starts with the cause; empty if nothing would break. */
    Optional<String> describe(String cause) {
        var broken = new StringJoiner(" and ", cause + " would break ", ".").setEmptyValue("");
        if (sides > 0) {
            broken.add(sides + " open dialog(s)");
        }
        if (messages > 0) {
            broken.add(messages + " queued message(s)");
        }
        return Optional.of(broken.toString()).filter(sentence -> !sentence.isEmpty());
    }
}
