package io.parley.engine.store.watch;

import io.parley.engine.model.Holdup;
import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Hold;
import io.parley.engine.model.ServerReport.Identity;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Reading;
import io.parley.engine.model.ServerReport.Refused;
import io.parley.engine.model.ServerReport.Task;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The reports of the servers that share the database.
 *
 * @param shared whether there can be more than one
 */
public record ServerTables(Sql sql, boolean shared) {
    private static final long FORGOTTEN_MILLIS = 600_000;

    private static final ReportTable<Reading> QUEUES = new ReportTable<>(
            "server_queue",
            "queue_id, programs, max_readers, waiting, enqueued, received, polled_at, empty_at, activated_at",
            row -> new Reading(
                    row.integer(),
                    row.text(),
                    row.integer(),
                    row.integer(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number()),
            it -> new Object[] {
                it.queueId(),
                it.programs(),
                it.maxReaders(),
                it.waiting(),
                it.enqueued(),
                it.received(),
                it.polledAt(),
                it.emptyAt(),
                it.activatedAt()
            });
    private static final ReportTable<Task> TASKS = new ReportTable<>(
            "server_task",
            "queue_id, thread_id, program, started_at",
            row -> new Task(row.integer(), row.number(), row.text(), row.number()),
            it -> new Object[] {it.queueId(), it.threadId(), it.program(), it.startedAt()});
    private static final ReportTable<Hold> HOLDS = new ReportTable<>(
            "server_hold",
            "queue_id, group_id, thread_name, since",
            row -> new Hold(row.integer(), row.uuid(), row.text(), row.number()),
            it -> new Object[] {it.queueId(), it.groupId(), it.thread(), it.since()});
    private static final ReportTable<Peer> CONNECTIONS = new ReportTable<>(
            "server_connection",
            "connection_id, peer, is_accept, peer_broker, encrypted, certificate_id, principals, login_at, active_at,"
                    + " packets_sent, bytes_sent, packets_received, bytes_received, send_held, receive_held",
            row -> new Peer(
                    row.number(),
                    row.text(),
                    row.flag(),
                    row.uuid(),
                    row.flag(),
                    row.integer(),
                    row.text(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.number(),
                    row.flag(),
                    row.flag()),
            it -> new Object[] {
                it.id(),
                it.address(),
                it.accepted(),
                it.broker(),
                it.encrypted(),
                it.certificateId(),
                it.principals(),
                it.loginAt(),
                it.activeAt(),
                it.packetsSent(),
                it.bytesSent(),
                it.packetsReceived(),
                it.bytesReceived(),
                it.sendHeld(),
                it.receiveHeld()
            });
    private static final ReportTable<Passing> FORWARDED = new ReportTable<>(
            "server_forwarded",
            "conversation_id, is_initiator, from_service, to_service, from_broker, to_broker, next_address,"
                    + " sequence_number, fragment, hops_remaining, sent_at",
            row -> new Passing(
                    row.uuid(),
                    row.flag(),
                    row.text(),
                    row.text(),
                    row.uuid(),
                    row.uuidOrNull(),
                    row.text(),
                    row.number(),
                    row.integer(),
                    row.integer(),
                    row.number()),
            it -> new @Nullable Object[] {
                it.conversation(),
                it.fromInitiator(),
                it.fromService(),
                it.toService(),
                it.fromBroker(),
                it.toBroker(),
                it.nextAddress(),
                it.sequence(),
                it.fragment(),
                it.hopsRemaining(),
                it.sentAt()
            });
    private static final ReportTable<Refused> REFUSALS = new ReportTable<>(
            "server_refusal",
            "error_number, reason, peer, refused_at",
            row -> new Refused(row.integer(), row.text(), row.text(), row.number()),
            it -> new Object[] {it.number(), it.reason(), it.peer(), it.at()});

    private static final ReportTable<Holdup> HOLDUPS = new ReportTable<>(
            "server_holdup",
            "kind, queue_id, subject, cause, since",
            row -> new Holdup(Holdup.Kind.valueOf(row.text()), row.integer(), row.text(), row.text(), row.number()),
            it -> new Object[] {it.kind(), it.queueId(), it.subject(), it.cause(), it.since()});

    /** The servers but this one that are running. A database that is not shared has none, whatever a crash has left. */
    public List<ServerReport> others(UUID own, long now) {
        if (!shared) {
            return List.of();
        }
        return sql
                .query(
                        "SELECT id, name, started_at, pool_size, endpoint_trouble FROM parley.server WHERE id <> ? AND seen_at > ? ORDER BY started_at",
                        row -> new Identity(row.uuid(), row.text(), row.number(), row.integer(), row.textOrNull()),
                        own,
                        now - ServerReport.SILENCE_MILLIS)
                .stream()
                .map(it -> new ServerReport(
                        it,
                        QUEUES.read(sql, it.id()),
                        TASKS.read(sql, it.id()),
                        HOLDS.read(sql, it.id()),
                        CONNECTIONS.read(sql, it.id()),
                        FORWARDED.read(sql, it.id()),
                        REFUSALS.read(sql, it.id()),
                        HOLDUPS.read(sql, it.id())))
                .toList();
    }

    public void write(ServerReport report, long now) {
        Identity server = report.server();
        UUID id = server.id();
        if (sql.update(
                        "UPDATE parley.server SET seen_at = ?, pool_size = ?, endpoint_trouble = ? WHERE id = ?",
                        now,
                        server.poolSize(),
                        server.endpointTrouble(),
                        id)
                == 0) {
            sql.write(
                    "INSERT INTO parley.server (id, name, started_at, seen_at, pool_size, endpoint_trouble) VALUES (?, ?, ?, ?, ?, ?)",
                    id,
                    server.name(),
                    server.startedAt(),
                    now,
                    server.poolSize(),
                    server.endpointTrouble());
        }
        QUEUES.write(sql, id, report.queues());
        TASKS.write(sql, id, report.tasks());
        HOLDS.write(sql, id, report.holds());
        CONNECTIONS.write(sql, id, report.connections());
        FORWARDED.write(sql, id, report.forwarded());
        REFUSALS.write(sql, id, report.refusals());
        HOLDUPS.write(sql, id, report.holdups());
    }

    public void delete(UUID id) {
        sql.write("DELETE FROM parley.server WHERE id = ?", id);
        Stream.<ReportTable<?>>of(QUEUES, TASKS, HOLDS, CONNECTIONS, FORWARDED, REFUSALS, HOLDUPS)
                .forEach(table -> table.write(sql, id, List.of()));
    }

    /** Whether any other server has reported and not stopped in order. Its row does not tell if it has just died. */
    public boolean hasOthers(UUID own) {
        return sql.first("SELECT id FROM parley.server WHERE id <> ?", Row::uuid, own)
                .isPresent();
    }

    /** Deletes what servers that did not stop in order have left. */
    public void deleteLongGone(UUID own, long now) {
        long before = shared ? now - FORGOTTEN_MILLIS : Long.MAX_VALUE;
        sql.query("SELECT id FROM parley.server WHERE id <> ? AND seen_at < ? ORDER BY id", Row::uuid, own, before)
                .forEach(this::delete);
    }
}
