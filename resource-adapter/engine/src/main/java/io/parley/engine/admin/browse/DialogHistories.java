package io.parley.engine.admin.browse;

import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Handles;
import io.parley.engine.store.browse.BrowseTables;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pieces a dialog together from its sides and from every area of messages. */
public final class DialogHistories {
    private final Operation op;
    private final UUID conversationId;
    private final int most;
    private final Map<Side, NamedSide> parties = new EnumMap<>(Side.class);
    private final DialogDirection ofInitiator = new DialogDirection(Side.INITIATOR);
    private final DialogDirection ofTarget = new DialogDirection(Side.TARGET);
    private final List<UUID> deadLetters = new ArrayList<>();

    /** Reads the newest {@code most} messages of a side from each area. */
    public DialogHistories(Operation op, UUID conversationId, int most) {
        this.most = most;
        this.op = op;
        this.conversationId = conversationId;
    }

    /** Shows these messages, however old they are. */
    public DialogHistories with(Collection<MessageLocation> wanted) {
        wanted.forEach(this::add);
        return this;
    }

    public Optional<DialogHistory> read() {
        for (Side side : Side.values()) {
            op.sides().find(handle(side)).ifPresent(stored -> parties.put(side, NamedSide.of(op, stored)));
        }
        for (Side side : Side.values()) {
            collect(side);
        }
        return parties.values().stream()
                .findFirst()
                .map(party -> history(party.stored().side(), party.service(), party.farService(), party.contract()))
                .or(() -> deadLetters.stream()
                        .flatMap(id -> op.storage().deadLetters().find(id).stream())
                        .map(DeadLetter::address)
                        .findFirst()
                        .map(to ->
                                history(Handles.side(to.handle()), to.toService(), to.fromService(), to.contract())));
    }

    private DialogHistory history(Side side, String service, String farService, String contract) {
        return side == Side.INITIATOR
                ? new DialogHistory(conversationId, service, farService, contract, parties, steps())
                : new DialogHistory(conversationId, farService, service, contract, parties, steps());
    }

    private void collect(Side side) {
        BrowseTables tables = op.storage().browsing();
        UUID handle = handle(side);
        tables.placesOutOfBand(handle, op.now(), most)
                .forEach(place -> add(new MessageLocation(MessageArea.QUEUE, handle, place)));
        addUnderWay(MessageArea.QUEUE, handle, side.opposite(), tables.queued(handle, floor(side.opposite()), most));
        addUnderWay(MessageArea.TRANSMISSION, handle, side, tables.unsent(handle, floor(side), most));
        List<UUID> letters = tables.deadLettersFor(handle, most + 1);
        deadLetters.addAll(letters);
        addNewest(letters, id -> new MessageLocation(MessageArea.DEAD_LETTER, id, 0), side.opposite());
        addNewest(
                tables.lastRetained(handle, most + 1),
                arrival -> new MessageLocation(MessageArea.RETAINED, handle, arrival),
                Side.values());
    }

    /** The first is shown too, since it is the one that the others wait for. */
    private void addUnderWay(MessageArea area, UUID handle, Side sender, List<Long> firstAndLast) {
        firstAndLast.forEach(number -> add(new MessageLocation(area, handle, number)));
        if (!firstAndLast.isEmpty()) {
            long oldestOfLast = firstAndLast.size() > 1 ? firstAndLast.get(firstAndLast.size() - 1) : floor(sender);
            sentBy(sender).leaveOut(firstAndLast.get(0) + 1, oldestOfLast);
        }
    }

    private <K> void addNewest(List<K> newestFirst, Function<K, MessageLocation> location, Side... senders) {
        Map<Side, Long> oldestShown = new EnumMap<>(Side.class);
        for (K key : newestFirst.subList(0, Math.min(most, newestFirst.size()))) {
            add(location.apply(key))
                    .filter(BrowsedMessage::isInSequence)
                    .ifPresent(message ->
                            oldestShown.put(sender(message), message.envelope().sequence()));
        }
        if (newestFirst.size() > most) {
            for (Side sender : senders) {
                sentBy(sender).leaveOut(0, oldestShown.getOrDefault(sender, Long.MAX_VALUE));
            }
        }
    }

    private Optional<BrowsedMessage> add(MessageLocation location) {
        Optional<BrowsedMessage> found = new BrowsedMessages(op)
                .at(location)
                .filter(message -> !message.envelope().payload().isGap());
        found.ifPresent(message -> sentBy(sender(message)).add(message));
        return found;
    }

    private List<DialogHistory.Step> steps() {
        List<DialogDirection.Timed> inOrder =
                merged(ofInitiator.inOrder(total(Side.INITIATOR)), ofTarget.inOrder(total(Side.TARGET)));
        List<DialogDirection.Timed> outOfBand = Stream.concat(
                        ofInitiator.outOfBand().stream(), ofTarget.outOfBand().stream())
                .sorted(Comparator.comparingLong(DialogDirection.Timed::at))
                .toList();
        List<DialogHistory.Step> steps = new ArrayList<>();
        for (DialogDirection.Timed next : merged(inOrder, outOfBand)) {
            DialogHistory.Step last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
            if (last instanceof DialogHistory.Gap one
                    && next.step() instanceof DialogHistory.Gap other
                    && !isOpening(one)) {
                steps.set(
                        steps.size() - 1,
                        one.sender() == Side.INITIATOR
                                ? new DialogHistory.Turns(one, other)
                                : new DialogHistory.Turns(other, one));
            } else {
                steps.add(next.step());
            }
        }
        return steps;
    }

    /** Whether it is only the dialog's first message, which comes before all others. */
    private static boolean isOpening(DialogHistory.Gap gap) {
        return gap.sender() == Side.INITIATOR && gap.first() + gap.count() == 1;
    }

    /** Keeps the order of each list. Where nothing tells, the first list goes first. */
    private List<DialogDirection.Timed> merged(List<DialogDirection.Timed> first, List<DialogDirection.Timed> second) {
        Deque<DialogDirection.Timed> ones = new ArrayDeque<>(first);
        Deque<DialogDirection.Timed> others = new ArrayDeque<>(second);
        List<DialogDirection.Timed> all = new ArrayList<>();
        while (!ones.isEmpty() && !others.isEmpty()) {
            all.add((precedes(others.element(), ones.element()) ? others : ones).remove());
        }
        all.addAll(ones);
        all.addAll(others);
        return all;
    }

    // An answer may bear its question's time or, from another server, a slightly earlier one.
    private boolean precedes(DialogDirection.Timed one, DialogDirection.Timed other) {
        boolean close = Math.abs(one.at() - other.at())
                <= 2 * op.dialogs().store().clock().tolerance();
        return (close && one.arrival() > 0 && other.arrival() > 0)
                ? one.arrival() < other.arrival()
                : one.at() < other.at();
    }

    /** How many messages a side is known to have sent. */
    private long total(Side sender) {
        NamedSide from = parties.get(sender);
        NamedSide to = parties.get(sender.opposite());
        return Math.max(
                from == null ? 0 : from.stored().counters().send(),
                to == null ? 0 : to.stored().counters().receive());
    }

    /** No message with a lower number is among a side's newest. */
    private long floor(Side sender) {
        return total(sender) - most;
    }

    private DialogDirection sentBy(Side sender) {
        return sender == Side.INITIATOR ? ofInitiator : ofTarget;
    }

    private UUID handle(Side side) {
        return Handles.of(conversationId, side);
    }

    private static Side sender(BrowsedMessage message) {
        return Handles.side(message.receiver()).opposite();
    }
}
