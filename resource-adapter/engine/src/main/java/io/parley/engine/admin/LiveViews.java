package io.parley.engine.admin;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.ReceivedMessage;
import io.parley.Side;
import io.parley.engine.admin.query.Value;
import io.parley.engine.admin.query.View;
import io.parley.engine.admin.watch.Watch;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.DataType;
import io.parley.engine.script.ScriptSource;
import io.parley.engine.store.EndpointTable;
import io.parley.engine.store.TransmissionTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;

/** The {@code sys.} views that show dialogs and messages, and the columns of a queue. Reading them locks nothing. */
public final class LiveViews {
    private static final Map<String, BiFunction<Dialogs, Watch, View<?>>> VIEWS = Map.of(
            "conversation_endpoints", (dialogs, watch) -> endpoints(dialogs),
            "queue_messages", (dialogs, watch) -> MessageViews.queueMessages(dialogs),
            "dead_letters", (dialogs, watch) -> MessageViews.deadLetters(dialogs),
            "dm_broker_activated_tasks", ServerViews::activatedTasks,
            "dm_broker_queue_monitors", ServerViews::queueMonitors,
            "dm_broker_connections", ServerViews::connections,
            "dm_broker_forwarded_messages", ServerViews::forwardedMessages,
            "conversation_groups", (dialogs, watch) -> groups(dialogs),
            "transmission_queue", (dialogs, watch) -> transmissionQueue(dialogs));
    private static final Instant NO_TIMER = Instant.parse("1900-01-01T00:00:00Z");

    private record Unsent(Endpoint side, Envelope envelope, String status) {}

    private LiveViews() {}

    /** Their names, without {@code sys.}. */
    public static Set<String> names() {
        return VIEWS.keySet();
    }

    static Optional<View<?>> find(String name, Dialogs dialogs, Watch watch) {
        return Optional.ofNullable(VIEWS.get(name)).map(view -> view.apply(dialogs, watch));
    }

    static View<ReceivedMessage> withMessageColumns(View<ReceivedMessage> view) {
        return view.column("status", message -> message.status().code())
                .column("priority", ReceivedMessage::priority)
                .column("queuing_order", ReceivedMessage::queuingOrder)
                .column("conversation_group_id", ReceivedMessage::conversationGroupId)
                .column("conversation_handle", ReceivedMessage::conversationHandle)
                .column("message_sequence_number", ReceivedMessage::sequenceNumber)
                .column("service_name", message -> Value.exact(message.service()))
                .column("service_id", ReceivedMessage::serviceId)
                .column("service_contract_name", message -> Value.exact(message.contract()))
                .column("service_contract_id", ReceivedMessage::contractId)
                .column("message_type_name", message -> Value.exact(message.type()))
                .column("message_type_id", ReceivedMessage::typeId)
                .column("validation", message -> message.validation().code())
                .column("message_body", message -> bytes(message.body()))
                .column("message_enqueue_time", ReceivedMessage::enqueueTime)
                .column("message_id", ReceivedMessage::messageId);
    }

    private static View<Endpoint> endpoints(Dialogs dialogs) {
        Catalog catalog = dialogs.call(Operation::catalog);
        long now = dialogs.store().clock().millis();
        Map<Integer, List<Endpoint>> all = new HashMap<>();
        return View.<Endpoint>searched(wanted -> wanted.value("conversation_handle")
                        .map(handle -> dialogs.call(op -> op.endpoints().find(handle.guid())).stream()
                                .toList())
                        .orElseGet(() -> all.computeIfAbsent(wanted.most(), most -> sides(dialogs, most))))
                .column("conversation_handle", Endpoint::handle)
                .column("conversation_id", Endpoint::conversationId)
                .column("is_initiator", side -> side.side() == Side.INITIATOR)
                .column(
                        "service_contract_id",
                        side -> catalog.id(ObjectKind.CONTRACT.key(side.terms().contract())))
                .column("conversation_group_id", Endpoint::groupId)
                .column("service_id", side -> side.terms().serviceId())
                .column("lifetime", side -> Instant.ofEpochMilli(side.terms().expiresAt()))
                .column("state", side -> side.state(now).code())
                .column("state_desc", side -> side.state(now))
                .column("far_service", side -> Value.exact(side.terms().farService()))
                .column(
                        "far_broker_instance",
                        side -> Value.of(side.standing().farBroker()).as(DataType.Kind.NVARCHAR))
                .column("dialog_timer", side -> timer(dialogs, side, now))
                .column("send_sequence", side -> side.counters().send())
                .column("receive_sequence", side -> side.counters().receive())
                .column(
                        "is_system",
                        side -> side.terms().serviceId()
                                == catalog.id(ObjectKind.SERVICE.key(BuiltIns.NOTIFICATION_SERVICE)))
                .column("priority", side -> side.terms().priority());
    }

    private static Instant timer(Dialogs dialogs, Endpoint side, long now) {
        return dialogs.call(op -> op.storage().queueContents().timerAfter(side.handle(), now))
                .map(Instant::ofEpochMilli)
                .orElse(NO_TIMER);
    }

    private static View<Group> groups(Dialogs dialogs) {
        int system = dialogs.call(Operation::catalog).id(ObjectKind.SERVICE.key(BuiltIns.NOTIFICATION_SERVICE));
        return View.of(() -> sides(dialogs, Integer.MAX_VALUE).stream()
                        .filter(side -> !side.isClosed())
                        .map(Endpoint::group)
                        .distinct()
                        .toList())
                .column("conversation_group_id", Group::id)
                .column("service_id", Group::serviceId)
                .column("is_system", group -> group.serviceId() == system);
    }

    private static View<Unsent> transmissionQueue(Dialogs dialogs) {
        Map<Integer, List<Unsent>> read = new HashMap<>();
        return View.<Unsent>searched(wanted ->
                        read.computeIfAbsent(wanted.most(), most -> dialogs.call(op -> unsent(op, most))))
                .column("conversation_handle", row -> row.side.handle())
                .column("to_service_name", row -> Value.exact(row.side.terms().farService()))
                .column(
                        "to_broker_instance",
                        row -> Value.of(row.side.standing().farBroker()).as(DataType.Kind.NVARCHAR))
                .column("from_service_name", row -> Value.exact(dialogs.call(op -> op.serviceName(row.side))))
                .column(
                        "service_contract_name",
                        row -> Value.exact(row.side.terms().contract()))
                .column("enqueue_time", row -> Instant.ofEpochMilli(row.envelope.enqueuedAt()))
                .column("message_sequence_number", row -> row.envelope.sequence())
                .column(
                        "message_type_name",
                        row -> Value.exact(row.envelope.payload().type()))
                .column("is_conversation_error", row -> row.envelope.payload().isError())
                .column("is_end_of_dialog", row -> row.envelope.payload().isLastWord())
                .column(
                        "message_body",
                        row -> bytes(Bodies.open(dialogs, row.envelope.payload().body())))
                .column("transmission_status", Unsent::status)
                .column("priority", row -> row.side.terms().priority());
    }

    private static List<Endpoint> sides(Dialogs dialogs, int most) {
        return dialogs.call(op -> {
            var table = op.storage().allSides();
            List<Endpoint> sides = new ArrayList<>();
            for (List<UUID> page = table.handlesAfter(EndpointTable.Selection.ALL, Handles.FIRST);
                    !page.isEmpty() && sides.size() < most;
                    page = table.handlesAfter(EndpointTable.Selection.ALL, page.get(page.size() - 1))) {
                page.forEach(handle -> op.endpoints().find(handle).ifPresent(sides::add));
            }
            return sides;
        });
    }

    private static List<Unsent> unsent(Operation op, int most) {
        var table = op.storage().transmissionQueue();
        List<Unsent> rows = new ArrayList<>();
        for (var page = table.waitingAfter(Handles.FIRST);
                !page.isEmpty() && rows.size() < most;
                page = table.waitingAfter(page.get(page.size() - 1).handle())) {
            for (TransmissionTable.Waiting waiting : page) {
                op.endpoints()
                        .find(waiting.handle())
                        .ifPresent(side -> table.first(side.handle(), Math.max(1, most - rows.size()))
                                .forEach(envelope -> rows.add(new Unsent(side, envelope, waiting.status()))));
            }
        }
        rows.sort(Comparator.comparingLong(row -> row.envelope.enqueuedAt()));
        return rows;
    }

    /** An empty body is NULL (SND-6). */
    static Value bytes(Body body) {
        if (body.length() > ScriptSource.MAX_SIZE) {
            throw new BrokerException(
                    "A body of " + body.length()
                            + " bytes is over the 64 MB that a script can hold; leave out message_body, or receive it from Java.");
        }
        return body.isEmpty() ? Value.NULL : Value.of(body.asBytes());
    }
}
