package io.parley.engine.security;

import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Log;
import io.parley.engine.model.Reason;
import io.parley.engine.model.Trace;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The latest decisions about other brokers and their messages, on this server. */
public final class SecurityAudit {
    private static final int KEPT = 1000;
    private static final int LOGGED_PER_MINUTE = 60;
    private static final long MINUTE = 60_000;

    /** The number of the one refusal whose text quotes a body. */
    private static final int BAD_XML = 9615;

    /** What was decided. */
    public enum Kind {
        LOGIN_ACCEPTED,
        /** A wrong, expired or missing certificate, a missing CONNECT, or a peer that did not finish its handshake. */
        LOGIN_REFUSED,
        /** Bytes that are not the protocol: a bad greeting, a bad checksum, an oversized or malformed frame. */
        CORRUPT_FRAME,
        /** A message that could not be unsealed or was too old, or whose sender lacks SEND. */
        MESSAGE_REFUSED,
        /** A message that had been received before. It is harmless, and usual after a lost connection. */
        DUPLICATE,
        /** A message for no service here, or for one that cannot take it now. */
        UNDELIVERABLE,
        FORWARD_DROPPED
    }

    /** One decision. The peer is the address of the adjacent broker. */
    public record Event(
            Instant time, Kind kind, String peer, @Nullable UUID conversation, Reason reason) {}

    private final BrokerClock clock;
    private final Map<Kind, Deque<Event>> events = new EnumMap<>(Kind.class);
    private final Map<Kind, Long> totals = new EnumMap<>(Kind.class);
    private final Set<Reason> logged = new HashSet<>();
    private long minute;

    public SecurityAudit(BrokerClock clock) {
        this.clock = clock;
    }

    public synchronized void record(Kind kind, String peer, @Nullable UUID conversation, Reason reason) {
        long now = clock.millis();
        Trace trace = switch (kind) {
            case LOGIN_ACCEPTED, LOGIN_REFUSED -> Trace.AUDIT_LOGIN;
            case CORRUPT_FRAME -> Trace.CORRUPTED_MESSAGE;
            case MESSAGE_REFUSED -> Trace.AUDIT_CONVERSATION;
            case DUPLICATE, UNDELIVERABLE -> Trace.MESSAGE_UNDELIVERABLE;
            case FORWARD_DROPPED -> Trace.FORWARDED_MESSAGE;
        };
        Reason told = withoutBody(reason);
        trace.emit(kind.name(), conversation, peer, told);
        // Kept by kind, so that a flood of one does not push the others out.
        Deque<Event> kept = events.computeIfAbsent(kind, any -> new ArrayDeque<>());
        if (kept.size() == KEPT) {
            kept.removeFirst();
        }
        kept.add(new Event(Instant.ofEpochMilli(now), kind, peer, conversation, reason));
        totals.merge(kind, 1L, Long::sum);
        if (now / MINUTE != minute) {
            minute = now / MINUTE;
            logged.clear();
        }
        if (kind != Kind.LOGIN_ACCEPTED
                && kind != Kind.DUPLICATE
                && logged.size() < LOGGED_PER_MINUTE
                && logged.add(told)) {
            Log.AUDITED.log(kind, peer, told);
        }
    }

    private static Reason withoutBody(Reason reason) {
        return reason.number() == BAD_XML
                ? new Reason(BAD_XML, "A body fails its type's VALIDATION; the dialog's Error says where.")
                : reason;
    }

    /** The last thousand of each kind, oldest first. */
    public synchronized List<Event> events() {
        return events.values().stream()
                .flatMap(Deque::stream)
                .sorted(Comparator.comparing(Event::time))
                .toList();
    }

    /** How many there have been since the start. */
    public synchronized long total(Kind kind) {
        return totals.getOrDefault(kind, 0L);
    }
}
