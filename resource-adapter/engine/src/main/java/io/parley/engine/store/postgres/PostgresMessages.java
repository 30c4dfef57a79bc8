package io.parley.engine.store.postgres;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Claim;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Endpoints;
import io.parley.engine.store.Messages;
import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.Survey;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Readiness is a table of markers, so that a claim costs the same behind any backlog. */
final class PostgresMessages implements Messages {
    private static final int RIPEN_STEP = 1000;
    private static final String MARK =
            "INSERT INTO parley.marker (handle, place, queue_id, urgency, due, arrival, covers_later)"
                    + " VALUES (?, ?, ?, -(?::integer), ?, currval('parley.arrival_order'), true)";

    private record Surveyed(int queueId, UUID handle, long arrival, boolean ready) {}

    private final Sql sql;
    private final PostgresEndpoints endpoints;
    private final MessageRows rows;
    private final WritesAhead ahead;
    private final PostgresClaims claims;
    private boolean hasSettled;

    PostgresMessages(
            StoreTransaction transaction, PostgresEndpoints endpoints, WritesAhead ahead, PostgresClaims claims) {
        this.rows = new MessageRows(transaction.sql());
        this.ahead = ahead;
        this.sql = transaction.sql();
        this.endpoints = endpoints;
        this.claims = claims;
    }

    @Override
    public void append(Endpoint to, List<Envelope> envelopes, long now) {
        if (ahead.hasAppended(to, envelopes)) {
            return;
        }
        endpoints.forget(to.handle());
        Envelope first = envelopes.get(0);
        long due = first.payload().notBefore();
        rows.insert(to.handle(), Columns.place(first), first);
        // A new side has no marker to pin.
        sql.write(
                endpoints.hasCreated(to.handle()) ? MARK : "SELECT parley.announce(?, ?, ?, ?, ?)",
                to.handle(),
                first.sequence(),
                to.queueId(),
                to.terms().priority(),
                due > now ? due : 0L);
        rows.insertAll(to.handle(), envelopes.subList(1, envelopes.size()));
    }

    @Override
    public Endpoint addOutOfBand(Endpoint to, Envelope envelope) {
        endpoints.forget(to.handle());
        rows.insert(to.handle(), to.nextOutOfBandPlace(), envelope);
        return to.afterOutOfBand();
    }

    @Override
    public Inbox inbox(Endpoint endpoint, int max) {
        ahead.putBack(endpoint.handle());
        return Inbox.of(
                endpoint,
                sql.query(
                        "SELECT " + Columns.MESSAGE + " FROM parley.inbox(?, ?, ?)",
                        Columns::message,
                        endpoint.handle(),
                        endpoint.counters().receive(),
                        max));
    }

    @Override
    public void remove(UUID handle, List<StoredMessage> messages) {
        if (ahead.hasRemoved(handle, messages)) {
            return;
        }
        long[] places =
                messages.stream().mapToLong(StoredMessage::place).sorted().toArray();
        int start = 0;
        for (int i = 0; i < places.length; i++) {
            if (i + 1 == places.length || places[i + 1] != places[i] + 1) {
                sql.write("SELECT parley.remove_messages(?, ?, ?)", handle, places[start], places[i]);
                start = i + 1;
            }
        }
    }

    @Override
    public void settle(Endpoint before, Endpoint after, long now) {
        settle(before, after, now, false);
    }

    @Override
    public void repair(Endpoint before, Endpoint after, long now) {
        settle(before, after, now, true);
    }

    private void settle(Endpoint before, Endpoint after, long now, boolean thorough) {
        if (!thorough && endpoints.holdings(after.handle()) == Endpoints.Holdings.NOTHING) {
            // No marker needs to change. What arrives meanwhile brings its own.
            endpoints.update(before, after);
            return;
        }
        endpoints.forget(after.handle());
        hasSettled = true;
        ahead.putBack(after.handle());
        boolean stored = ahead.hasStored(after);
        if (endpoints.updateStanding(before, after) || !stored) {
            rows.settle(after, now, thorough);
        }
    }

    @Override
    public Claim claim(Claim.Request request, Set<UUID> withheldGroups) {
        if (hasSettled) {
            sql.first("SELECT parley.ripen_own(?, ?)", Row::flag, request.now(), RIPEN_STEP);
        }
        return claims.next(request, withheldGroups);
    }

    @Override
    public Claim claimSeveral(Claim.Request request, Set<UUID> withheldGroups, int groups) {
        return claims.several(request, withheldGroups, groups);
    }

    @Override
    public Claim claimGroup(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait) {
        return claims.group(request, groupId, handle, wait);
    }

    @Override
    public long ripen(long now) {
        return sql.first("SELECT parley.ripen(?, ?)", Row::number, now, RIPEN_STEP)
                .orElse(0L);
    }

    @Override
    public Survey survey(long now) {
        var survey = new Survey(new HashMap<>(), new LinkedHashSet<>());
        for (Surveyed row : sql.query(
                "SELECT queue, dialog, first_arrival, is_ready FROM parley.survey(?, ?)",
                row -> new Surveyed(row.integer(), row.uuid(), row.number(), row.flag()),
                now,
                Survey.DEPTH)) {
            if (row.ready) {
                survey.ready().merge(row.queueId, row.arrival, Math::min);
            } else {
                survey.stale().add(row.handle);
            }
        }
        return survey;
    }

    @Override
    public void setAttempts(UUID handle, long place, StoredMessage.Attempts attempts) {
        Messages.writeAttempts(sql, handle, place, attempts);
    }

    @Override
    public long nextArrival() {
        return sql.first("SELECT nextval('parley.arrival_order')", Row::number).orElseThrow();
    }
}
