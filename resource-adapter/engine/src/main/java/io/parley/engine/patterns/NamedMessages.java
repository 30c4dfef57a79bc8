package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.Message;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Payload;
import io.parley.engine.model.ScheduledMessage;
import io.parley.engine.store.timing.ScheduledMessageTable.Due;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** A channel's named messages. Each waits in a table of its own, where it holds up nothing, and is sent when it is due. */
final class NamedMessages {
    private static final int PER_STEP = 200;
    private static final String LOCK = "named messages";

    private NamedMessages() {}

    static void schedule(Operation op, ChannelAddress address, String name, Message message) {
        if (message.deduplicationId().isPresent()) {
            throw new BrokerException("A named message cannot have a deduplication id; leave that out, since scheduling"
                    + " it again only replaces it.");
        }
        address.requireAccepted(op);
        Payload accepted =
                ChannelSend.accept(op, address.contract(), List.of(message)).get(0);
        cancel(op, address, name);
        var envelope = new Envelope(
                op.messages().nextArrival(), op.now(), accepted.dueAt(Math.max(op.now(), accepted.notBefore())));
        op.storage()
                .scheduledMessages()
                .insert(new ScheduledMessage(
                        id(address, name),
                        name,
                        address.fromService(),
                        address.toService(),
                        address.contract(),
                        envelope));
        op.transaction().completionActions().workDueAt(envelope.payload().notBefore());
    }

    /** Returns whether there was such a message. */
    static boolean cancel(Operation op, ChannelAddress address, String name) {
        var table = op.storage().scheduledMessages();
        UUID id = id(address, name);
        table.lock(List.of(id), true);
        Optional<ScheduledMessage> waiting = table.find(id);
        if (waiting.isEmpty() && op.storage().keepsSnapshot()) {
            table.requireAbsent(id);
        }
        waiting.ifPresent(message -> {
            table.delete(message);
            Bodies.release(op, message.envelope().payload());
        });
        return waiting.isPresent();
    }

    /** Sends some that are due. One whose name or key an application holds stays for a later round. */
    static boolean sendSome(Operation op) {
        var table = op.storage().scheduledMessages();
        List<Due> page = table.dueBy(op.now(), PER_STEP);
        if (!page.isEmpty() && op.locks().tryLock(LOCK)) {
            // A key that was passed over stays so, or its later messages could overtake.
            Set<String> passedOver = new HashSet<>();
            for (; !page.isEmpty(); page = table.dueAfter(page.get(page.size() - 1), op.now(), PER_STEP)) {
                if (send(
                        op,
                        page.stream()
                                .filter(due -> !passedOver.contains(due.key()))
                                .map(Due::id)
                                .toList())) {
                    return true;
                }
                page.stream().flatMap(due -> Stream.ofNullable(due.key())).forEach(passedOver::add);
            }
        }
        table.nextDueAfter(op.now()).ifPresent(op.dialogs().store().wakeups()::lookAt);
        return false;
    }

    private static boolean send(Operation op, List<UUID> ids) {
        var table = op.storage().scheduledMessages();
        Set<UUID> locked = table.lock(ids, false);
        Map<ScheduledMessage, ChannelMessage> sendable = new LinkedHashMap<>();
        boolean setAside = false;
        for (UUID id : ids) {
            ScheduledMessage message = locked.contains(id) ? table.find(id).orElse(null) : null;
            if (message == null || message.envelope().payload().notBefore() > op.now()) {
                continue;
            }
            if (address(message).admitOrSetAside(op, message.envelope().payload())) {
                sendable.put(
                        message,
                        ChannelMessage.of(
                                op, address(message), message.envelope().payload()));
            } else {
                table.delete(message);
                setAside = true;
            }
        }
        return LockedKeys.sendWhatIsFree(op, sendable, table::delete) || setAside;
    }

    /** Keeps all other work out, and makes a dead letter of each. */
    static void abandon(Operation op, String why) {
        op.locks().excludeOthers();
        var table = op.storage().scheduledMessages();
        for (List<Due> page = table.dueBy(Long.MAX_VALUE, PER_STEP);
                !page.isEmpty();
                page = table.dueBy(Long.MAX_VALUE, PER_STEP)) {
            page.stream().flatMap(due -> table.find(due.id()).stream()).toList().forEach(message -> {
                address(message).setAside(op, message.envelope().payload(), "A named message was not sent.", why);
                table.delete(message);
            });
        }
    }

    private static ChannelAddress address(ScheduledMessage message) {
        return new ChannelAddress(message.fromService(), message.toService(), message.contract(), 0);
    }

    private static UUID id(ChannelAddress address, String name) {
        return Group.keyed(
                        0,
                        String.join(
                                "\0", "named", address.fromService(), address.toService(), address.contract(), name))
                .id();
    }
}
