package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.body;
import static io.parley.engine.model.view.Terms.constant;
import static io.parley.engine.model.view.Terms.dueTime;
import static io.parley.engine.model.view.Terms.idOf;
import static io.parley.engine.model.view.Terms.in;
import static io.parley.engine.model.view.Terms.isNull;
import static io.parley.engine.model.view.Terms.messageId;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.table;
import static io.parley.engine.model.view.Terms.time;
import static io.parley.engine.model.view.Terms.when;

import io.parley.Body;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.Validation;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.view.ViewDefinition.InShell;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The views of messages: in queues, in the transmission queue, and set aside. */
public final class MessageViews {
    public record Queued(String queue, ReceivedMessage message) {
        public static List<Queued> all(String queue, List<ReceivedMessage> messages) {
            return messages.stream().map(message -> new Queued(queue, message)).toList();
        }
    }

    public record Unsent(StoredSide side, String service, Envelope envelope, Body body, String status) {}

    public record SetAside(DeadLetter letter, Body body) {}

    private static final Term<Queued> CONTRACT = message("contract_name", ReceivedMessage::contract);
    private static final Term<Queued> TYPE = message("type_name", ReceivedMessage::type);
    private static final Term<Queued> STATUS = message("status", ReceivedMessage::status);
    private static final Term<Queued> VALIDATION = message("validation", ReceivedMessage::validation);
    private static final Term<Queued> HEADERS = stored("headers", row -> Headers.encode(row.message.headers()));
    private static final Term<Queued> ID =
            messageId(in(STATUS, ReceivedMessage.Status.RETAINED_SENT), row -> row.message.messageId());
    private static final Term<Unsent> UNSENT_TYPE =
            stored("type_name", row -> row.envelope.payload().type());

    private static final ViewDefinition<Queued> SERVICE_BROKERS = ViewDefinition.<Queued>view("queue")
            .column("status", table(STATUS, ReceivedMessage.Status.class, ReceivedMessage.Status::code))
            .column("priority", row -> row.message.priority())
            .column("queuing_order", message("arrival", ReceivedMessage::queuingOrder))
            .column("conversation_group_id", message("group_id", ReceivedMessage::conversationGroupId))
            .column("conversation_handle", message("handle", ReceivedMessage::conversationHandle))
            .column("message_sequence_number", message("sequence_number", ReceivedMessage::sequenceNumber))
            .exactName("service_name", message("service_name", ReceivedMessage::service))
            .column("service_id", row -> row.message.serviceId())
            .exactName("service_contract_name", CONTRACT)
            .column("service_contract_id", idOf(ObjectKind.CONTRACT, CONTRACT))
            .exactName("message_type_name", TYPE)
            .column("message_type_id", idOf(ObjectKind.MESSAGE_TYPE, TYPE))
            .column(
                    "validation",
                    when(isNull(VALIDATION), constant(null), table(VALIDATION, Validation.class, Validation::code)))
            .column("message_body", body(row -> row.message.body()))
            .column(
                    "message_enqueue_time",
                    time(message("enqueued_at", it -> it.enqueueTime().toEpochMilli())));

    /** How many of RECEIVE's columns every release of Service Broker has. */
    public static final int COLUMNS_UP_TO_THE_BODY = 14;

    /** The columns of RECEIVE, and of a queue that the shell selects from by its name. */
    public static final ViewDefinition<Queued> QUEUE =
            withKeysAndDueTime(SERVICE_BROKERS.column("message_id", ID).column("headers", HEADERS));

    public static final ViewDefinition<Queued> QUEUE_MESSAGES = withKeysAndDueTime(SERVICE_BROKERS
            .named("queue_messages")
            .column("queue_name", Queued::queue)
            .column("body_length", row -> row.message.body().length())
            .column("headers", HEADERS)
            .column("attempt", row -> row.message.attempt())
            .column("message_id", ID));

    public static final ViewDefinition<Unsent> TRANSMISSION_QUEUE = ViewDefinition.<Unsent>view("transmission_queue")
            .column("conversation_handle", stored("handle", row -> row.side.handle()))
            .exactName(
                    "to_service_name",
                    stored("far_service", row -> row.side.terms().farService()))
            .column(
                    "to_broker_instance",
                    stored("far_broker", row -> row.side.standing().farBroker()),
                    InShell.TEXT)
            .exactName("from_service_name", stored("service_name", Unsent::service))
            .exactName(
                    "service_contract_name",
                    stored("contract_name", row -> row.side.terms().contract()))
            .column("enqueue_time", time(stored("enqueued_at", row -> row.envelope.enqueuedAt())))
            .column("message_sequence_number", stored("sequence_number", row -> row.envelope.sequence()))
            .exactName("message_type_name", UNSENT_TYPE)
            .column("is_conversation_error", in(UNSENT_TYPE, MessageTypes.ERROR))
            .column("is_end_of_dialog", in(UNSENT_TYPE, Payload.ENDING_TYPES.toArray()))
            .column("message_body", body(Unsent::body))
            .column("transmission_status", stored("status", Unsent::status))
            .column("priority", row -> row.side.terms().priority())
            .column(
                    "message_id",
                    messageId(constant(true), row -> Handles.messageId(row.side.farHandle(), row.envelope.sequence())))
            .column("headers", row -> row.envelope.payload().headers())
            .exactName(
                    "message_key",
                    stored("message_key", row -> row.envelope.payload().key()))
            .exactName(
                    "conversation_group_key",
                    stored("group_key", row -> row.side.group().key()))
            .column("due_time", dueTime(row -> row.envelope.payload().dueTime()));

    public static final ViewDefinition<SetAside> DEAD_LETTERS = ViewDefinition.<SetAside>view("dead_letters")
            .column("id", row -> row.letter.id())
            .column("queue_name", row -> row.letter.address().queue())
            .column("to_conversation_handle", address("handle", DeadLetter.Address::handle))
            .exactName("from_service_name", address("from_service", DeadLetter.Address::fromService))
            .exactName("to_service_name", address("to_service", DeadLetter.Address::toService))
            .exactName("service_contract_name", address("contract_name", DeadLetter.Address::contract))
            .column("message_sequence_number", envelope("sequence_number", Envelope::sequence))
            .exactName(
                    "message_type_name",
                    envelope("type_name", it -> it.payload().type()))
            .column("message_body", body(SetAside::body))
            .column("body_length", row -> row.body.length())
            .column("headers", envelope("headers", it -> it.payload().headers()))
            .column("attempts", row -> row.letter.failure().attempts())
            .column(
                    "failure_time",
                    time(stored("failed_at", row -> row.letter.failure().failedAt())))
            .column("reason", row -> row.letter.failure().reason())
            .column("stack_trace", row -> row.letter.failure().stackTrace())
            .exactName("message_key", envelope("message_key", it -> it.payload().key()))
            .exactName(
                    "conversation_group_key",
                    stored("group_key", row -> row.letter.address().groupKey()))
            .column("due_time", dueTime(row -> row.letter.envelope().payload().dueTime()));

    static final List<ViewDefinition<?>> ALL = List.of(QUEUE_MESSAGES, TRANSMISSION_QUEUE, DEAD_LETTERS);

    private MessageViews() {}

    private static ViewDefinition<Queued> withKeysAndDueTime(ViewDefinition<Queued> view) {
        return view.exactName(
                        "message_key",
                        stored("message_key", row -> row.message.key().orElse(null)))
                .exactName(
                        "conversation_group_key",
                        stored("group_key", row -> row.message.groupKey().orElse(null)))
                .column("due_time", dueTime(row -> row.message.dueTime()));
    }

    private static Term<Queued> message(String column, Function<ReceivedMessage, Object> reader) {
        return stored(column, row -> reader.apply(row.message));
    }

    private static Term<SetAside> address(String column, Function<DeadLetter.Address, Object> reader) {
        return stored(column, row -> reader.apply(row.letter.address()));
    }

    private static Term<SetAside> envelope(String column, Function<Envelope, @Nullable Object> reader) {
        return stored(column, row -> reader.apply(row.letter.envelope()));
    }
}
