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
final class LockedKeys {
    private final Operation op;
    private final Map<UUID, KeyDialogs> locked = new HashMap<>();

    private LockedKeys(Operation op) {
        this.op = op;
    }

    /**
     * Locks the parcels' keys, in an order that is the same for every batch.
     *
     * @param wait whether to wait for a key that another transaction holds, rather than do without it
     */
    static LockedKeys lock(Operation op, List<ChannelMessage> parcels, boolean wait) {
        var lanes = new LockedKeys(op);
        SortedMap<UUID, Group> groups = new TreeMap<>();
        parcels.stream()
                .filter(ChannelMessage::isKeyed)
                .forEach(parcel -> groups.put(parcel.lane().id(), parcel.lane()));
        if (!groups.isEmpty()) {
            op.sides()
                    .lockOrCreateAll(List.copyOf(groups.values()), wait)
                    .forEach((id, sides) -> lanes.locked.put(id, new KeyDialogs(op, sides)));
        }
        return lanes;
    }

    /**
     * For background work: sends, in order, those parcels whose keys no other transaction holds, and has the row that each
     * came from deleted. Returns whether there were any.
     */
    static <R> boolean sendWhatIsFree(Operation op, Map<R, ChannelMessage> byRow, Consumer<R> delete) {
        LockedKeys lanes = lock(op, List.copyOf(byRow.values()), false);
        List<ChannelMessage> free = new ArrayList<>();
        byRow.forEach((row, parcel) -> {
            if (lanes.canSend(parcel)) {
                delete.accept(row);
                free.add(parcel);
            }
        });
        lanes.send(free);
        return !free.isEmpty();
    }

    boolean canSend(ChannelMessage parcel) {
        return !parcel.isKeyed() || locked.containsKey(parcel.lane().id());
    }

    /** Sends those of the parcels that are still wanted. Call it once, even with none. */
    void send(List<ChannelMessage> parcels) {
        Map<UUID, List<ChannelMessage>> byLane = parcels.stream()
                .collect(Collectors.groupingBy(parcel -> parcel.lane().id(), LinkedHashMap::new, Collectors.toList()));
        byLane.forEach((id, ofOneKey) -> {
            if (ofOneKey.get(0).isKeyed()) {
                Objects.requireNonNull(locked.remove(id)).send(ofOneKey);
            } else {
                KeylessSend.send(op, ofOneKey.get(0));
            }
        });
        locked.keySet().forEach(op.sides()::dropGroupIfEmpty);
    }
}
