package io.parley.engine.dialog.receive;

import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.ReceivedMessage;
import io.parley.engine.dialog.DialogHandle;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.UncommittedSends;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.LeaseRows;
import io.parley.engine.store.messages.MessageRows.Taken;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The second half of RECEIVE: what to take from a claimed group, and taking it (RCV-1, RCV-3). */
public final class Receiving {
    /**
     * A message that can be received now, and the side that it is for.
     *
     * @param inbox where it is waiting; null if the statement that found it has taken it from there
     */
    public record Ready(
            StoredSide side,
            StoredMessage message,
            @Nullable Inbox inbox) {

        public Ready(Inbox inbox, StoredMessage message) {
            this(inbox.side(), message, inbox);
        }
    }

    /** The handles and group ids of the sides that the broker has ended in one transaction. */
    private static final class Emptied {
        final Set<UUID> ids = new HashSet<>();
    }

    private Receiving() {}

    /** The next message of each of some groups, in one statement. The caller must go on to {@link #take} them all. */
    public static List<Ready> takeNext(
            Operation op, Claim.Request request, Set<UUID> withheld, int groups, Predicate<Hint> wanted) {
        List<Ready> ready = new ArrayList<>();
        for (Taken taken : op.search().take(request, withheld, groups, wanted, side -> goesAtOnce(op, side))) {
            StoredSide side = taken.wanted().side();
            if (op.kind(side).isEndedBy(side, taken.message().payload())) {
                endEmptied(op, side.expecting(taken.message().place() + 1));
            } else if (Expiry.isVoid(op, side, taken.message())) {
                passOver(op, new Ready(side, taken.message(), null));
            } else {
                ready.add(new Ready(side, taken.message(), null));
            }
        }
        return ready;
    }

    /** A leased message, in one statement, if that can be done. The caller must go on to {@link #take} it. */
    public static Optional<Ready> takeLeased(Operation op, LeaseRows.Leased leased) {
        StoredSide side = leased.side();
        var request = new Claim.Request(
                side.queueId(), op.transaction().catalog().known().version(), op.now(), 1);
        if (!op.search().takeLeased(request, leased)) {
            return Optional.empty();
        }
        if (goesAtOnce(op, side)) {
            op.sides().delete(side);
            op.sides().dropGroupIfEmpty(side.group().id());
        }
        return Optional.of(new Ready(side, leased.message(), null));
    }

    /** Up to {@code max} messages of a claim, in order. It is empty if those that were found were void, or for ended sides. */
    public static List<Ready> ready(Operation op, Claim claim, Inbox.ErrorOrder order, int max) {
        if (claim.outcome() == Claim.Outcome.WRONG_ISOLATION) {
            throw new BrokerException(
                    "Receiving needs the isolation level READ COMMITTED, or it would miss messages and"
                            + " block senders; set that level on the datasource or the transaction.");
        }
        List<Ready> ready = new ArrayList<>();
        for (Inbox inbox : claim.inboxes()) {
            StoredSide side = inbox.side();
            if (side.hasEnded()) {
                op.messages().settleEmpty(side, UnreadMessages.setAside(op, side, UnreadMessages.AFTER_END), op.now());
            } else {
                Expiry.clearFront(op, inbox, max)
                        .ifPresent(left -> op.kind(side).ready(op, left, order, max - ready.size()).stream()
                                .filter(message -> !Expiry.isVoid(op, side, message))
                                .forEach(message -> ready.add(new Ready(left, message))));
            }
        }
        return ready;
    }

    /** Takes messages from their queue. Of each side they must be the first that are ready, but for void ones. */
    public static List<ReceivedMessage> take(Operation op, List<Ready> ready) {
        List<ReceivedMessage> received = new ArrayList<>(ready.size());
        for (int start = 0; start < ready.size(); start = received.size()) {
            StoredSide side = ready.get(start).side;
            List<StoredMessage> messages = ready.subList(start, ready.size()).stream()
                    .takeWhile(next -> next.side.handle().equals(side.handle()))
                    .map(Ready::message)
                    .toList();
            Retention.received(op, side, messages);
            remove(op, ready.get(start), withVoidOnes(op, ready.get(start), messages));
            UncommittedSends.of(op).received(side);
            int count = messages.size();
            op.transaction().completionActions().onCommit(() -> op.meters().received(side.queueId(), count));
            var dialog = new DialogHandle(op.dialogs(), side);
            messages.forEach(message -> received.add(ReceivedMessageView.of(op, dialog, side, message)));
        }
        op.meters().add(Counter.RECEIVES, received.isEmpty() ? 0 : 1);
        return received;
    }

    /** A message as its handler sees it, while it stays in its queue. */
    public static ReceivedMessage show(Operation op, Ready ready) {
        return ReceivedMessageView.of(op, new DialogHandle(op.dialogs(), ready.side), ready.side, ready.message);
    }

    /** Removes a message that nobody will handle, so that its dialog goes on or, after an end or an Error, ends. */
    public static void skip(Operation op, Ready ready) {
        remove(op, ready, List.of(ready.message));
        op.wake(ready.side, 0);
        if (ready.message.payload().endsDialog()) {
            Ending.endIfOpen(op, ready.side.handle());
        }
    }

    /** Removes any of a locked side's messages, so that its dialog goes on without them. The caller sees to their bodies. */
    public static void withdraw(Operation op, StoredSide side, List<StoredMessage> messages) {
        Set<Long> places = messages.stream().map(StoredMessage::place).collect(Collectors.toSet());
        Inbox inbox = op.messages().inbox(side, messages.size());
        List<StoredMessage> front = Stream.concat(
                        inbox.inOrder().stream().takeWhile(message -> places.contains(message.place())),
                        messages.stream().filter(StoredMessage::isOutOfBand))
                .toList();
        front.forEach(message -> places.remove(message.place()));
        List<StoredMessage> middle = messages.stream()
                .filter(message -> places.contains(message.place()))
                .toList();
        Expiry.forget(op, side, middle);
        middle.forEach(message -> op.messages().replaceByGap(side.handle(), message, op.now()));
        if (!front.isEmpty()) {
            remove(op, new Ready(inbox, front.get(0)), front);
            op.wake(side, 0);
            op.sides()
                    .lock(side.handle())
                    .filter(after -> !after.hasEnded())
                    .ifPresent(after -> Expiry.clearFront(op, op.messages().inbox(after, 1), 1));
        }
    }

    static void passOver(Operation op, Ready isVoid) {
        Expiry.setAside(op, isVoid.side, isVoid.message);
        skip(op, isVoid);
    }

    /** Sets aside the void messages that lie among those that are taken, and returns all that leave the queue. */
    private static List<StoredMessage> withVoidOnes(Operation op, Ready first, List<StoredMessage> taken) {
        if (first.inbox == null) {
            return taken;
        }
        Set<Long> places = taken.stream().map(StoredMessage::place).collect(Collectors.toSet());
        long last = Collections.max(places);
        List<StoredMessage> among = first.inbox.inOrder().stream()
                .filter(message -> message.place() < last && !places.contains(message.place()))
                .toList();
        among.forEach(message -> Expiry.setAside(op, first.side, message));
        return Stream.concat(taken.stream(), among.stream()).toList();
    }

    private static void remove(Operation op, Ready first, List<StoredMessage> messages) {
        StoredSide side = first.side;
        Expiry.forget(op, side, messages);
        StoredSide after = side.expecting(first.message.place() + 1);
        if (first.inbox != null) {
            after = Inboxes.remove(op, side, messages);
            op.messages().settle(side, first.inbox.without(messages, after), op.now());
        }
        if (first.inbox == null && goesAtOnce(op, side)) {
            noteEmptied(op, side);
            Ending.wentWithItsMessage(op, side);
        } else if (op.kind(side).goesWithItsMessage(side)) {
            endEmptied(op, after);
        } else {
            op.kind(side).consumed(op, after, messages);
        }
    }

    /** Whether the statement that takes a side's message can delete the side too. */
    private static boolean goesAtOnce(Operation op, StoredSide side) {
        return op.kind(side).goesWithItsMessage(side) && !Retention.isOn(op, side);
    }

    private static void noteEmptied(Operation op, StoredSide side) {
        Collections.addAll(
                op.transaction().attachment(Emptied.class, Emptied::new).ids,
                side.handle(),
                side.group().id());
    }

    /** Ends, for its reader, a side that has been consumed and settled. */
    public static void endEmptied(Operation op, StoredSide side) {
        noteEmptied(op, side);
        // A claim need not have read the peer's signal. A lone side has no peer.
        boolean lone = side.standing().state() == DialogState.DISCONNECTED_INBOUND;
        Ending.end(op, lone ? side : op.lockToEnd(side.handle()), null);
    }

    /** Whether a RECEIVE that names this handle or group finds it gone only because this transaction emptied it. */
    public static boolean wasEmptied(Operation op, UUID id) {
        return op.transaction().attachment(Emptied.class, Emptied::new).ids.contains(id);
    }

    /** Shows a queue's messages in order of arrival, retained ones too, without locking or waiting (OBJ-10). */
    public static List<ReceivedMessage> peek(Operation op, int queueId, int max) {
        Map<UUID, Optional<StoredSide>> sides = new HashMap<>();
        Function<UUID, Stream<StoredSide>> side = handle ->
                sides.computeIfAbsent(handle, op.sides()::find).stream().filter(found -> !found.isClosed());
        Stream<ReceivedMessage> waiting = op.storage().queues().oldest(queueId, op.now(), 0, max).stream()
                .flatMap(row -> side.apply(row.handle())
                        .map(found -> ReceivedMessageView.of(
                                op, new DialogHandle(op.dialogs(), found), found, row.message())));
        Stream<ReceivedMessage> retained = op.storage().retained().oldest(queueId, max).stream()
                .flatMap(copy -> side.apply(copy.handle()).map(found -> ReceivedMessageView.of(op, found, copy)));
        return Stream.concat(waiting, retained)
                .sorted(Comparator.comparingLong(ReceivedMessage::queuingOrder))
                .limit(max)
                .toList();
    }
}
