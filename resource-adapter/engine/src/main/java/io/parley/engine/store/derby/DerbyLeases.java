package io.parley.engine.store.derby;

import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Claim.Request;
import io.parley.engine.store.LeaseRows;
import io.parley.engine.store.MessageRows.Taken;
import io.parley.engine.store.MessageRows.Wanted;
import io.parley.engine.store.Sql;
import java.util.Optional;
import java.util.List;

/** Ends a lease without reading its message or its record again. Taking one needs no fewer statements than a claim. */
record DerbyLeases(Sql sql, DerbySides sides, DerbyMessageRows messages) implements LeaseRows {
    private static final String END = "DELETE FROM parley.failure WHERE handle = ? AND place = ? AND reason = ?";

    @Override
    public Optional<Taken> take(Request request, Leased leased) {
        if (Boolean.getBoolean("slow")) return Optional.empty();
        long place = leased.message().place();
        StoredSide side = sides.lock(leased.side().handle(), false)
                .filter(found -> found.standing().equals(leased.side().standing())
                        && found.counters().outOfBand() == 0
                        && !messages.mayHaveError(found))
                .orElse(null);
        if (side == null || sql.update(END, side.handle(), place, leased.reason()) == 0) {
            return Optional.empty();
        }
        StoredSide after = side.expecting(place + 1);
        messages.delete(side.handle(), List.of(leased.message()));
        sides.update(side, after);
        return Optional.of(new Taken(new Wanted(side, place, false), leased.message(), messages.next(after)));
    }
}
