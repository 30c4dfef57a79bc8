package io.parley.engine.dialog;

import io.parley.Body;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.Destination;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Log;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.EventNotification;
import io.parley.engine.model.definition.EventNotification.Event;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.messages.Claim;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Event notifications (ACT-12). Each has one dialog from the built-in service, in a group named after it. */
public final class Notifications {
    private Notifications() {}

    /** The notifications that a queue has for an event. */
    public static List<EventNotification> of(Catalog catalog, Queue queue, Event event) {
        return catalog.all(ObjectKind.EVENT_NOTIFICATION, EventNotification.class).stream()
                .filter(notification -> notification.queue().equals(queue.queueName())
                        && notification.events().contains(event))
                .toList();
    }

    /**
     * Tells those who asked for it of an event. A target that refuses fails the dialog, and never the caller.
     *
     * @param details further elements of the body, in order
     */
    public static void raise(Operation op, Queue queue, Event event, Map<String, String> details) {
        Set<String> fannedIn = new HashSet<>();
        for (EventNotification notification : of(op.catalog(), queue, event)) {
            if (notification.fanIn() && !fannedIn.add(notification.toBroker() + notification.toService())) {
                continue;
            }
            StoredSide side = dialog(op, notification);
            var message = Message.of(MessageTypes.EVENT_NOTIFICATION, Body.xml(body(op, queue, event, details)));
            List<Envelope> envelopes = MessageRouter.numbered(op, side, List.of(Sending.payload(op, message)));
            StoredSide held =
                    MessageRouter.store(op, side, MessageRouter.send(op, side, new Destination.Held(""), envelopes));
            LocalTransmitter.drain(op, held);
        }
    }

    private static StoredSide dialog(Operation op, EventNotification notification) {
        String key = key(op.catalog().id(notification.key()));
        Group group = op.sides().lockOrCreate(group(op, key));
        return op.sides().inGroup(group.id()).stream()
                .filter(side -> side.canSend(op.now()))
                .findFirst()
                .orElseGet(() -> Beginning.begin(
                        op,
                        new Beginning.Request(
                                BuiltIns.NOTIFICATION_SERVICE,
                                notification.toService(),
                                BuiltIns.NOTIFICATION_CONTRACT,
                                new Beginning.GroupWithKey(key),
                                Beginning.MAX_LIFETIME,
                                false,
                                notification.toBroker())));
    }

    private static String body(Operation op, Queue queue, Event event, Map<String, String> details) {
        Map<String, String> elements = new LinkedHashMap<>();
        elements.put("EventType", event.name());
        elements.put("PostTime", Instant.ofEpochMilli(op.now()).toString());
        elements.put("DatabaseName", op.dialogs().store().settings().schema());
        elements.put("SchemaName", queue.queueName().schema());
        elements.put("ObjectName", queue.queueName().name());
        elements.put("ObjectType", "QUEUE");
        elements.putAll(details);
        return elements.entrySet().stream()
                .map(element -> String.format(
                        Locale.ROOT, "<%1$s>%2$s</%1$s>", element.getKey(), ErrorBodies.escaped(element.getValue())))
                .collect(Collectors.joining("", "<EVENT_INSTANCE>", "</EVENT_INSTANCE>"));
    }

    public static void endDialogsOfDropped(Operation op, List<Catalog.Change> changes) {
        for (Catalog.Change change : changes) {
            if (change.before() instanceof EventNotification && change.after() == null) {
                op.sides()
                        .lockGroup(group(op, key(change.id())).id())
                        .ifPresent(group ->
                                op.sides().inGroup(group.id()).forEach(side -> Ending.endIfOpen(op, side.handle())));
            }
        }
    }

    /** Drops one notification whose target has ended or failed its dialog. Returns whether there was one. */
    public static boolean dropOneBroken(Operation op) {
        Catalog catalog = op.catalog();
        var request = new Claim.Request(catalog.id(BuiltIns.NOTIFICATION_QUEUE.key()), catalog.version(), op.now(), 1);
        List<Receiving.Ready> ready =
                Receiving.ready(op, op.search().claim(request, Set.of()), Inbox.ErrorOrder.FIRST, 1);
        for (ReceivedMessage message : Receiving.take(op, ready)) {
            String key = ready.get(0).side().group().key();
            String why = message.error().map(error -> "error " + error.code()).orElse("its target ended it");
            Ending.endIfOpen(op, message.conversationHandle());
            catalog.all(ObjectKind.EVENT_NOTIFICATION, EventNotification.class).stream()
                    .filter(notification -> key(catalog.id(notification.key())).equals(key))
                    .forEach(broken -> {
                        new Definitions(op.dialogs()).change(locked -> locked.without(broken.key()));
                        op.transaction()
                                .completionActions()
                                .onCommit(() -> Log.NOTIFICATION_DROPPED.log(broken.name(), broken.queue(), why));
                    });
        }
        return !ready.isEmpty();
    }

    private static String key(int notificationId) {
        return "notification " + notificationId;
    }

    private static Group group(Operation op, String key) {
        return Group.keyed(op.catalog().id(ObjectKind.SERVICE.key(BuiltIns.NOTIFICATION_SERVICE)), key);
    }
}
