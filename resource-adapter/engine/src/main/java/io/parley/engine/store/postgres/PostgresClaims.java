package io.parley.engine.store.postgres;

import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.store.Claim;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Row;
import io.parley.engine.store.StoreTransaction;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** One transaction's searches for ready groups. */
final class PostgresClaims {
    private static final String ARGUMENTS = "(?, ?, ?, ?, ?, ?, ?::uuid[], ?::uuid[], ?, ?, ?)";
    private static final String SEVERAL = "SELECT * FROM parley.claim" + ARGUMENTS;
    private static final String NEXT = "SELECT * FROM parley.claim_or_nothing" + ARGUMENTS;
    private static final String GROUP = "SELECT * FROM parley.claim_group(?, ?, ?, ?, ?, ?)";

    /** A message with its side, a dialog whose marker promised too much, or only the outcome. */
    private record Found(
            Claim.Outcome outcome,
            boolean taken,
            long walked,
            @Nullable UUID misled,
            @Nullable Endpoint endpoint,
            @Nullable StoredMessage message) {}

    private final StoreTransaction transaction;
    private final WritesAhead ahead;
    private final ClaimCursors cursors;
    private final int lockWait;
    private final LongConsumer sawCatalog;

    PostgresClaims(
            StoreTransaction transaction,
            WritesAhead ahead,
            ClaimCursors cursors,
            int lockWait,
            LongConsumer sawCatalog) {
        this.ahead = ahead;
        this.transaction = transaction;
        this.cursors = cursors;
        this.lockWait = lockWait;
        this.sawCatalog = sawCatalog;
    }

    Claim next(Claim.Request request, Set<UUID> withheld) {
        return search(NEXT, request, withheld, 1, false);
    }

    Claim several(Claim.Request request, Set<UUID> withheld, int groups) {
        return search(SEVERAL, request, withheld, groups, request.max() == 1);
    }

    Claim group(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait) {
        return claimed(
                request,
                transaction
                        .sql()
                        .query(
                                GROUP,
                                PostgresClaims::found,
                                groupId,
                                handle,
                                request.catalogVersion(),
                                request.now(),
                                request.max(),
                                PostgresSession.millis(wait)));
    }

    private Claim search(String query, Claim.Request request, Set<UUID> withheld, int groups, boolean take) {
        ClaimCursors.Cursor cursor = cursors.of(request.queueId());
        ClaimCursors.Position from = cursor.start();
        Set<UUID> misledOnce = new HashSet<>();
        Set<UUID> misleading = new HashSet<>();
        while (true) {
            long start = System.nanoTime();
            List<Found> rows = transaction
                    .sql()
                    .query(
                            query,
                            PostgresClaims::found,
                            request.queueId(),
                            request.catalogVersion(),
                            request.now(),
                            request.max(),
                            groups,
                            take,
                            Columns.array(withheld),
                            Columns.array(misleading),
                            from.urgency(),
                            from.arrival(),
                            lockWait);
            Found first = rows.get(0);
            if (first.endpoint != null && first.message != null) {
                var at = new ClaimCursors.Position(-first.endpoint.terms().priority(), first.message.arrival());
                cursor.claimed(from, at, first.walked, System.nanoTime() - start);
                return claimed(request, rows);
            }
            if (first.misled != null) {
                // The first time, its holder may just have finished and left a new marker.
                if (!misledOnce.add(first.misled)) {
                    misleading.add(first.misled);
                }
            } else if (from.equals(ClaimCursors.Position.FRONT)) {
                return claimed(request, rows);
            } else {
                from = ClaimCursors.Position.FRONT;
            }
        }
    }

    private static Found found(Row row) {
        String outcome = row.text();
        long walked = row.number();
        return switch (outcome) {
            case "CLAIMED", "TAKEN" ->
                new Found(
                        Claim.Outcome.CLAIMED,
                        outcome.equals("TAKEN"),
                        walked,
                        null,
                        PackedSides.read(row),
                        Columns.message(row));
            case "MISLED" ->
                new Found(
                        Claim.Outcome.BUSY, false, walked, PackedSides.read(row).handle(), null, null);
            default -> new Found(Claim.Outcome.valueOf(outcome), false, walked, null, null, null);
        };
    }

    private Claim claimed(Claim.Request request, List<Found> rows) {
        Map<Endpoint, List<StoredMessage>> byDialog = new LinkedHashMap<>();
        for (Found row : rows) {
            if (row.endpoint == null || row.message == null) {
                transaction.forgetReads();
                return Claim.nothing(row.outcome);
            }
            if (row.taken) {
                ahead.taken(row.endpoint, row.message, request.now());
            }
            byDialog.computeIfAbsent(row.endpoint, any -> new ArrayList<>()).add(row.message);
        }
        cursors.count(byDialog.size());
        sawCatalog.accept(request.catalogVersion());
        byDialog.keySet().forEach(side -> transaction.holds(side.groupId(), request.queueId()));
        return new Claim(
                Claim.Outcome.CLAIMED,
                byDialog.entrySet().stream()
                        .map(dialog -> Inbox.of(dialog.getKey(), dialog.getValue()))
                        .toList());
    }
}
