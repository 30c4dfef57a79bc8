package io.parley.engine.admin;

import io.parley.engine.admin.query.Metadata;
import io.parley.engine.admin.query.Value;
import io.parley.engine.admin.query.View;
import io.parley.engine.admin.watch.Watch;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Reading;
import io.parley.engine.model.ServerReport.Task;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@code dm_broker_} views, for all running servers. */
final class ServerViews {
    private static final int TIME_TO_LIVE_SECONDS = 1800;

    private record Item<T>(ServerReport report, T it) {}

    private ServerViews() {}

    static View<?> activatedTasks(Dialogs dialogs, Watch watch) {
        View<Item<Task>> view = of(dialogs, watch, ServerReport::tasks);
        return withServer(view.column("spid", row -> row.it.threadId())
                .column("database_id", any -> Metadata.DATABASE_ID)
                .column("queue_id", row -> row.it.queueId())
                .column("procedure_name", row -> row.it.program())
                .column("execute_as", any -> null)
                .column("start_time", row -> time(row.it.startedAt())));
    }

    static View<?> queueMonitors(Dialogs dialogs, Watch watch) {
        Set<Integer> notified =
                dialogs.call(op -> op.storage().queueMonitors().all().keySet());
        View<Item<Reading>> view = of(dialogs, watch, ServerReport::queues);
        return withServer(view.column("database_id", any -> Metadata.DATABASE_ID)
                .column("queue_id", row -> row.it.queueId())
                .column(
                        "state",
                        row -> row.report.tasks().stream().anyMatch(task -> task.queueId() == row.it.queueId())
                                ? "RECEIVES_OCCURRING"
                                : notified.contains(row.it.queueId()) ? "NOTIFIED" : "INACTIVE")
                .column("last_empty_rowset_time", row -> time(row.it.emptyAt()))
                .column("last_activated_time", row -> time(row.it.activatedAt()))
                .column("tasks_waiting", row -> row.it.waiting())
                .column("programs", row -> row.it.programs()));
    }

    static View<?> connections(Dialogs dialogs, Watch watch) {
        View<Item<Peer>> view = of(dialogs, watch, ServerReport::connections);
        return withServer(view.column("connection_id", row -> row.it.id())
                .column("state", any -> 4)
                .column("state_desc", any -> "LOGGED_IN")
                .column("connect_time", row -> time(row.it.loginAt()))
                .column("login_time", row -> time(row.it.loginAt()))
                .column("last_activity_time", row -> time(row.it.activeAt()))
                .column("authentication_method", row -> row.it.encrypted() ? "CERTIFICATE" : "NONE")
                .column("principal_name", row -> row.it.principals())
                .column("is_accept", row -> row.it.accepted())
                .column("login_state", any -> 12)
                .column("login_state_desc", any -> "ONLINE")
                .column("peer_certificate_id", row -> row.it.certificateId() == 0 ? null : row.it.certificateId())
                .column("encryption_algorithm", row -> row.it.encrypted() ? 2 : 0)
                .column("encryption_algorithm_desc", row -> row.it.encrypted() ? "AES" : "NONE")
                .column("is_receive_flow_controlled", row -> row.it.receiveHeld())
                .column("is_send_flow_controlled", row -> row.it.sendHeld())
                .column("total_bytes_sent", row -> row.it.bytesSent())
                .column("total_bytes_received", row -> row.it.bytesReceived())
                .column("total_fragments_sent", row -> row.it.packetsSent())
                .column("total_fragments_received", row -> row.it.packetsReceived())
                .column("total_sends", row -> row.it.packetsSent())
                .column("total_receives", row -> row.it.packetsReceived())
                .column("peer_address", row -> row.it.address())
                .column("peer_broker_instance", row -> row.it.broker()));
    }

    static View<?> forwardedMessages(Dialogs dialogs, Watch watch) {
        long now = dialogs.store().clock().millis();
        View<Item<Passing>> view = of(dialogs, watch, ServerReport::forwarded);
        return withServer(view.column("conversation_id", row -> row.it.conversation())
                .column("is_initiator", row -> row.it.fromInitiator())
                .column("to_service_name", row -> Value.exact(row.it.toService()))
                .column("from_service_name", row -> Value.exact(row.it.fromService()))
                .column("to_broker_instance", row -> row.it.toBroker())
                .column("from_broker_instance", row -> row.it.fromBroker())
                .column("adjacent_broker_address", row -> row.it.nextAddress())
                .column("message_sequence_number", row -> row.it.sequence())
                .column("message_fragment_number", row -> row.it.fragment())
                .column("hops_remaining", row -> row.it.hopsRemaining())
                .column("time_to_live", any -> TIME_TO_LIVE_SECONDS)
                .column("time_consumed", row -> (now - row.it.sentAt()) / 1000));
    }

    private static <T> View<Item<T>> of(Dialogs dialogs, Watch watch, Function<ServerReport, List<T>> part) {
        return View.of(() -> dialogs.call(watch::cluster).servers().stream()
                .flatMap(report -> part.apply(report).stream().map(it -> new Item<>(report, it)))
                .toList());
    }

    private static <T> View<Item<T>> withServer(View<Item<T>> view) {
        return view.column("server_name", row -> row.report.server().name());
    }

    private static @Nullable Instant time(long millis) {
        return millis == 0 ? null : Instant.ofEpochMilli(millis);
    }
}
