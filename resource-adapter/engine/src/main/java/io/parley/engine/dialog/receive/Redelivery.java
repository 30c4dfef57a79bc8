package io.parley.engine.dialog.receive;

import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Priorities;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gives dead letters of one dialog another try, in the order that they were sent in. */
public final class Redelivery {
    private Redelivery() {}

    /** The letters, all for one side, have been taken from their table. */
    public static void retry(Operation op, List<DeadLetter> letters) {
        op.locks().lock(Reaper.LOCK);
        List<DeadLetter> ordered = letters.stream()
                .sorted(Comparator.comparing((DeadLetter letter) ->
                                letter.envelope().payload().endsDialog())
                        .thenComparingLong(letter -> letter.envelope().sequence()))
                .toList();
        Map<Boolean, List<DeadLetter>> unsent =
                ordered.stream().collect(Collectors.partitioningBy(Redelivery::needsNewDialog));
        List<DeadLetter> toQueue = unsent.getOrDefault(false, List.of());
        List<DeadLetter> toSend = unsent.getOrDefault(true, List.of());
        if (!toQueue.isEmpty()) {
            putBack(op, toQueue);
        }
        if (!toSend.isEmpty()) {
            sendAgain(op, toSend);
        }
    }

    private static boolean needsNewDialog(DeadLetter letter) {
        DeadLetter.Address address = letter.address();
        return !address.arrived()
                && Handles.side(address.handle()) == Side.TARGET
                && !letter.envelope().payload().isSystem();
    }

    /** On a dialog that is ended at once. Whatever goes wrong with it makes dead letters again. */
    private static void sendAgain(Operation op, List<DeadLetter> letters) {
        DeadLetter.Address address = letters.get(0).address();
        StoredSide side = op.dialogs()
                .kind(address.handle())
                .begin(op, address.fromService(), address.toService(), address.contract());
        keepSendersKey(op, side.handle(), letters);
        List<Envelope> envelopes = MessageRouter.numbered(
                op,
                side,
                letters.stream()
                        .map(letter -> letter.envelope().payload().retried(op.now()))
                        .toList());
        Ending.end(
                op,
                MessageRouter.store(op, side, MessageRouter.send(op, side, new Destination.Held(""), envelopes)),
                null);
        boolean more = true;
        while (more) {
            more = LocalTransmitter.drain(op, op.lock(side.handle()));
        }
    }

    /** Ahead of the side's other messages. A side that had ended is restored, and gets EndDialog after them. */
    private static void putBack(Operation op, List<DeadLetter> letters) {
        DeadLetter.Address address = letters.get(0).address();
        Optional<StoredSide> found = op.sides().lock(address.handle());
        if (found.filter(side -> side.hasEnded() && !side.isClosed()).isPresent()) {
            throw new BrokerException("Dialog " + address.handle() + " has ended, and still has messages in the"
                    + " transmission queue; retry its dead letters once those have gone.");
        }
        StoredSide before = found.orElseGet(() -> restored(op, address));
        StoredSide side = before.isClosed() ? reopened(op, before, address) : before;
        keepSendersKey(op, side.farHandle(), letters);
        // An EndDialog from an earlier retry goes behind these letters too.
        List<StoredMessage> earlierEnd = op.messages().inbox(side, 1).outOfBand().stream()
                .filter(message -> message.payload().type().equals(MessageTypes.END_DIALOG)
                        || message.payload().isCloseRequest())
                .toList();
        side = Inboxes.remove(op, side, earlierEnd);
        for (DeadLetter letter : letters) {
            Envelope envelope = letter.envelope();
            var again = new Envelope(
                    envelope.sequence(), op.now(), envelope.payload().retried(op.now()));
            side = op.messages().addRetried(side, again, op.now());
        }
        boolean mustEnd = found.isEmpty() || before.isClosed() || !earlierEnd.isEmpty();
        if (mustEnd && !letters.get(letters.size() - 1).envelope().payload().endsDialog()) {
            side = Inboxes.addOwn(op, side, op.kind(side).endDialog(side));
        }
        op.messages().settle(before, side, op.now());
        op.wake(side, 0);
    }

    /** So that an erasure still finds the messages by it. */
    private static void keepSendersKey(Operation op, UUID sender, List<DeadLetter> letters) {
        letters.stream()
                .flatMap(letter -> Stream.ofNullable(letter.address().farGroupKey()))
                .findFirst()
                .ifPresent(key -> op.storage().groupKeys().keep(sender, key));
    }

    private static StoredSide restored(Operation op, DeadLetter.Address address) {
        op.locks().enter();
        Service service = service(op, address);
        // The new side counts from 0, and would not find what reached the old one late.
        Reaper.tidyOrphans(op, address.handle());
        Group group = group(op, service, address);
        var terms = new StoredSide.Terms(
                address.handle(),
                group.serviceId(),
                address.contract(),
                address.fromService(),
                Priorities.of(op.catalog(), address.contract(), service.name(), address.fromService()),
                BrokerClock.after(op.now(), Beginning.MAX_LIFETIME),
                false);
        int queueId = op.catalog().id(service.queue().key());
        return Beginning.create(
                op,
                terms,
                new StoredSide.Standing(group, queueId, DialogState.DISCONNECTED_INBOUND, null, false, false));
    }

    private static StoredSide reopened(Operation op, StoredSide closed, DeadLetter.Address address) {
        Service service = service(op, address);
        return closed.in(DialogState.DISCONNECTED_INBOUND)
                .movedTo(
                        group(op, service, address),
                        op.catalog().id(service.queue().key()));
    }

    private static Service service(Operation op, DeadLetter.Address address) {
        Catalog catalog = op.catalog();
        return catalog.service(address.toService())
                .orElseThrow(() -> CallErrors.unknown(8423, ObjectKind.SERVICE, address.toService(), catalog));
    }

    private static Group group(Operation op, Service service, DeadLetter.Address address) {
        Beginning.Grouping grouping = address.groupKey() != null
                ? new Beginning.GroupWithKey(address.groupKey())
                : address.groupId() != null ? new Beginning.GroupWithId(address.groupId()) : new Beginning.NewGroup();
        return Beginning.group(op, service, grouping);
    }
}
