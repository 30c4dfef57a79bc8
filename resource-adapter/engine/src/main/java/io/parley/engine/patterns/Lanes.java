package io.parley.engine.patterns;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Group;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The keys that a batch has locked. */
final class Lanes {
    private final Operation op;
    private final Map<UUID, Lane> locked = new HashMap<>();

    private Lanes(Operation op) {
        this.op = op;
    }

    /**
     * Locks the parcels' keys, in an order that is the same for every batch.
     *
     * @param wait whether to wait for a key that another transaction holds, rather than do without it
     */
    static Lanes lock(Operation op, List<Parcel> parcels, boolean wait) {
        var lanes = new Lanes(op);
        SortedMap<UUID, Group> groups = new TreeMap<>();
        parcels.stream()
                .filter(Parcel::isKeyed)
                .forEach(parcel -> groups.put(parcel.lane().id(), parcel.lane()));
        if (!groups.isEmpty()) {
            op.endpoints()
                    .lockOrCreateAll(List.copyOf(groups.values()), wait)
                    .forEach((id, sides) -> lanes.locked.put(id, new Lane(op, sides)));
        }
        return lanes;
    }

    /**
     * For background work: sends, in order, those parcels whose keys no other transaction holds, and has the row that each
     * came from deleted. Returns whether there were any.
     */
    static <R> boolean sendWhatIsFree(Operation op, Map<R, Parcel> byRow, Consumer<R> delete) {
        Lanes lanes = lock(op, List.copyOf(byRow.values()), false);
        List<Parcel> free = new ArrayList<>();
        byRow.forEach((row, parcel) -> {
            if (lanes.canSend(parcel)) {
                delete.accept(row);
                free.add(parcel);
            }
        });
        lanes.send(free);
        return !free.isEmpty();
    }

    boolean canSend(Parcel parcel) {
        return !parcel.isKeyed() || locked.containsKey(parcel.lane().id());
    }

    /** Sends those of the parcels that are still wanted. Call it once, even with none. */
    void send(List<Parcel> parcels) {
        Map<UUID, List<Parcel>> byLane = parcels.stream()
                .collect(Collectors.groupingBy(parcel -> parcel.lane().id(), LinkedHashMap::new, Collectors.toList()));
        byLane.forEach((id, ofOneKey) -> {
            if (ofOneKey.get(0).isKeyed()) {
                Objects.requireNonNull(locked.remove(id)).send(ofOneKey);
            } else {
                Keyless.send(op, ofOneKey.get(0));
            }
        });
        locked.keySet().forEach(op.endpoints()::dropGroupIfEmpty);
    }
}
