package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.constant;
import static io.parley.engine.model.view.Terms.either;
import static io.parley.engine.model.view.Terms.in;
import static io.parley.engine.model.view.Terms.secondsSince;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.time;
import static io.parley.engine.model.view.Terms.when;

import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Reading;
import io.parley.engine.model.ServerReport.Task;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code dm_broker_} views, of what the running servers report. */
public final class ServerViews {
    /** One item of a server's report. */
    public record Reported<T>(ServerReport report, T item) {}

    /** A server's part in a queue, and whether QUEUE_ACTIVATION has been raised for that. */
    public record Monitor(Reading reading, boolean notified) {}

    private static final int TIME_TO_LIVE_SECONDS = 1800;
    private static final Term<Reported<Peer>> LOGIN_TIME = time(item("login_at", Peer::loginAt));
    private static final Term<Reported<Peer>> ENCRYPTED = item("encrypted", Peer::encrypted);
    private static final Term<Reported<Peer>> CERTIFICATE_ID = item("certificate_id", Peer::certificateId);

    public static final ViewDefinition<Reported<Task>> ACTIVATED_TASKS = ViewDefinition.<Reported<Task>>view(
                    "dm_broker_activated_tasks")
            .column("spid", item("thread_id", Task::threadId))
            .constant("database_id", ObjectNumbers.DATABASE)
            .column("queue_id", row -> row.item.queueId())
            .column("procedure_name", item("program", Task::program))
            .constant("execute_as", null)
            .column("start_time", time(item("started_at", Task::startedAt)))
            .column("server_name", ServerViews::serverName);

    public static final ViewDefinition<Reported<Monitor>> QUEUE_MONITORS = ViewDefinition.<Reported<Monitor>>view(
                    "dm_broker_queue_monitors")
            .constant("database_id", ObjectNumbers.DATABASE)
            .column("queue_id", reading("queue_id", Reading::queueId))
            .column(
                    "state",
                    when(
                            stored("has_task", ServerViews::hasTask),
                            constant("RECEIVES_OCCURRING"),
                            either(item("notified", Monitor::notified), "NOTIFIED", "INACTIVE")))
            .column("last_empty_rowset_time", timeUnlessNever(reading("empty_at", Reading::emptyAt)))
            .column("last_activated_time", timeUnlessNever(reading("activated_at", Reading::activatedAt)))
            .column("tasks_waiting", reading("waiting", Reading::waiting))
            .column("programs", reading("programs", Reading::programs))
            .column("server_name", ServerViews::serverName);

    public static final ViewDefinition<Reported<Peer>> CONNECTIONS = ViewDefinition.<Reported<Peer>>view(
                    "dm_broker_connections")
            .column("connection_id", row -> row.item.id())
            .constant("state", 4)
            .constant("state_desc", "LOGGED_IN")
            .column("connect_time", LOGIN_TIME)
            .column("login_time", LOGIN_TIME)
            .column("last_activity_time", time(item("active_at", Peer::activeAt)))
            .column("authentication_method", either(ENCRYPTED, "CERTIFICATE", "NONE"))
            .column("principal_name", item("principals", Peer::principals))
            .column("is_accept", row -> row.item.accepted())
            .constant("login_state", 12)
            .constant("login_state_desc", "ONLINE")
            .column("peer_certificate_id", when(in(CERTIFICATE_ID, 0), constant(null), CERTIFICATE_ID))
            .column("encryption_algorithm", either(ENCRYPTED, 2, 0))
            .column("encryption_algorithm_desc", either(ENCRYPTED, "AES", "NONE"))
            .column("is_receive_flow_controlled", item("receive_held", Peer::receiveHeld))
            .column("is_send_flow_controlled", item("send_held", Peer::sendHeld))
            .column("total_bytes_sent", item("bytes_sent", Peer::bytesSent))
            .column("total_bytes_received", item("bytes_received", Peer::bytesReceived))
            .column("total_fragments_sent", item("packets_sent", Peer::packetsSent))
            .column("total_fragments_received", item("packets_received", Peer::packetsReceived))
            .column("total_sends", item("packets_sent", Peer::packetsSent))
            .column("total_receives", item("packets_received", Peer::packetsReceived))
            .column("peer_address", item("peer", Peer::address))
            .column("peer_broker_instance", item("peer_broker", Peer::broker))
            .column("server_name", ServerViews::serverName);

    public static final ViewDefinition<Reported<Passing>> FORWARDED_MESSAGES = ViewDefinition.<Reported<Passing>>view(
                    "dm_broker_forwarded_messages")
            .column("conversation_id", row -> row.item.conversation())
            .column("is_initiator", row -> row.item.fromInitiator())
            .exactName("to_service_name", item("to_service", Passing::toService))
            .exactName("from_service_name", item("from_service", Passing::fromService))
            .column("to_broker_instance", item("to_broker", Passing::toBroker))
            .column("from_broker_instance", item("from_broker", Passing::fromBroker))
            .column("adjacent_broker_address", item("next_address", Passing::nextAddress))
            .column("message_sequence_number", item("sequence_number", Passing::sequence))
            .column("message_fragment_number", item("fragment", Passing::fragment))
            .column("hops_remaining", row -> row.item.hopsRemaining())
            .constant("time_to_live", TIME_TO_LIVE_SECONDS)
            .column("time_consumed", secondsSince(item("sent_at", Passing::sentAt)))
            .column("server_name", ServerViews::serverName);

    static final List<ViewDefinition<?>> ALL =
            List.of(ACTIVATED_TASKS, QUEUE_MONITORS, CONNECTIONS, FORWARDED_MESSAGES);

    private ServerViews() {}

    private static String serverName(Reported<?> row) {
        return row.report.server().name();
    }

    private static boolean hasTask(Reported<Monitor> row) {
        return row.report.tasks().stream().anyMatch(task -> task.queueId() == row.item.reading.queueId());
    }

    private static <T> Term<T> timeUnlessNever(Term<T> millis) {
        return when(in(millis, 0L), constant(null), time(millis));
    }

    private static <T> Term<Reported<T>> item(String column, Function<T, @Nullable Object> reader) {
        return stored(column, row -> reader.apply(row.item));
    }

    private static Term<Reported<Monitor>> reading(String column, Function<Reading, Object> reader) {
        return item(column, monitor -> reader.apply(monitor.reading));
    }
}
