package io.parley.engine.store.watch;

import io.parley.engine.model.ServerReport;
import io.parley.engine.model.ServerReport.Hold;
import io.parley.engine.model.ServerReport.Identity;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Reading;
import io.parley.engine.model.ServerReport.Refused;
import io.parley.engine.model.ServerReport.Task;
import io.parley.engine.model.Stall;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.UUID;

/**
 * The reports of the servers that share the database.
 *
 * @param shared whether there can be more than one
 */
public record ServerTables(Sql sql, boolean shared) {
    private static final long FORGOTTEN_MILLIS = 600_000;

    private static final ReportTable<Reading> QUEUES = new ReportTable<>(
            Reading.class,
            ServerReport::queues,
            "server_queue",
            "queue_id, programs, max_readers, waiting, enqueued, received, polled_at, empty_at, activated_at");
    private static final ReportTable<Task> TASKS = new ReportTable<>(
            Task.class, ServerReport::tasks, "server_task", "queue_id, thread_id, program, started_at");
    private static final ReportTable<Hold> HOLDS =
            new ReportTable<>(Hold.class, ServerReport::holds, "server_hold", "queue_id, group_id, thread_name, since");
    private static final ReportTable<Peer> CONNECTIONS = new ReportTable<>(
            Peer.class,
            ServerReport::connections,
            "server_connection",
            "connection_id, peer, is_accept, peer_broker, encrypted, certificate_id, principals, login_at, active_at,"
                    + " packets_sent, bytes_sent, packets_received, bytes_received, send_held, receive_held");
    private static final ReportTable<Passing> FORWARDED = new ReportTable<>(
            Passing.class,
            ServerReport::forwarded,
            "server_forwarded",
            "conversation_id, is_initiator, from_service, to_service, from_broker, to_broker, next_address,"
                    + " sequence_number, fragment, hops_remaining, sent_at");
    private static final ReportTable<Refused> REFUSALS = new ReportTable<>(
            Refused.class, ServerReport::refusals, "server_refusal", "error_number, reason, peer, refused_at");
    private static final ReportTable<Stall> STALLS = new ReportTable<>(
            Stall.class, ServerReport::stalls, "server_stall", "kind, queue_id, subject, cause, since");
    private static final List<ReportTable<?>> LISTS =
            List.of(QUEUES, TASKS, HOLDS, CONNECTIONS, FORWARDED, REFUSALS, STALLS);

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
                        STALLS.read(sql, it.id())))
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
        LISTS.forEach(table -> table.write(sql, report));
    }

    public void delete(UUID id) {
        sql.write("DELETE FROM parley.server WHERE id = ?", id);
        LISTS.forEach(table -> table.replace(sql, id, List.of()));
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
