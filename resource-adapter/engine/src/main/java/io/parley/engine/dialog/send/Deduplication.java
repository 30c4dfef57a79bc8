package io.parley.engine.dialog.send;

import io.parley.Message;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Group;
import io.parley.engine.model.Payload;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** Finds the messages whose deduplication id has been sent within its window. The ids commit with the messages. */
public final class Deduplication {
    private static final int DELETES_PER_STEP = 1000;

    private Deduplication() {}

    /** What the ids of dialogs and channels are unique within. */
    public static String between(String fromService, String toService) {
        return fromService + '\0' + toService;
    }

    public static boolean isAskedFor(List<Message> messages) {
        return messages.stream().anyMatch(message -> message.deduplicationId().isPresent());
    }

    /** Records the messages' ids, and returns the places of the repeats. Call it once nothing can refuse the send. */
    public static BitSet repeats(Operation op, String scope, List<Message> messages) {
        var repeats = new BitSet();
        Map<UUID, Integer> firstPlaces = new HashMap<>();
        SortedMap<UUID, Long> windowEnds = new TreeMap<>();
        for (int place = 0; place < messages.size(); place++) {
            Message message = messages.get(place);
            if (message.deduplicationId().isPresent()) {
                UUID id = Group.keyed(
                                0, scope + '\0' + message.deduplicationId().get())
                        .id();
                repeats.set(place);
                firstPlaces.putIfAbsent(id, place);
                windowEnds.putIfAbsent(id, BrokerClock.after(op.now(), message.deduplicationWindow()));
            }
        }
        if (!windowEnds.isEmpty()) {
            op.storage()
                    .seenIds()
                    .record(windowEnds, op.now())
                    .forEach(id -> repeats.clear(Objects.requireNonNull(firstPlaces.get(id))));
        }
        return repeats;
    }

    /** The payloads that are no repeats. The bodies of the others are let go. */
    static List<Payload> without(Operation op, BitSet repeats, List<Payload> payloads) {
        repeats.stream().forEach(place -> Bodies.release(op, payloads.get(place)));
        return IntStream.range(0, payloads.size())
                .filter(place -> !repeats.get(place))
                .mapToObj(payloads::get)
                .toList();
    }

    /** Forgets some ids whose windows have ended. Returns whether there may be more. */
    public static boolean forgetSome(Operation op) {
        return op.storage().seenIds().deleteExpired(op.now(), DELETES_PER_STEP) > DELETES_PER_STEP / 2;
    }
}
