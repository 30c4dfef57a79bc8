package io.parley.engine.store.sides;

import io.parley.engine.model.RecentMap;
import io.parley.engine.model.StoredSide;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The sides that this server has used last, as it saw them then. Like hints, they hold only if a statement agrees. */
public final class RecentSides {

    private static final int CAPACITY = 10_000;

    private final Map<UUID, StoredSide> sides = new RecentMap<>(CAPACITY);

    public synchronized Optional<StoredSide> get(UUID handle) {
        return Optional.ofNullable(sides.get(handle));
    }

    /** Only a side whose peer is in this broker is of use. */
    public synchronized void put(StoredSide side) {
        if (side.standing().farIsLocal()) {
            sides.put(side.handle(), side);
        }
    }

    public synchronized void remove(UUID handle) {
        sides.remove(handle);
    }
}
