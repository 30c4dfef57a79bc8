package io.parley.engine.conformance.model;

import io.parley.DialogState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** The model: all that a single broker knows, without locks, transactions or storage. */
final class BrokerModel {
    /** A queued message. Its rank is its kind's place in the order of receiving. */
    record Item(int id, int rank, String label, long due) {
        static final int TIMER = 0;
        static final int ERROR = 1;
        static final int IN_ORDER = 2;

        boolean isApplications() {
            return rank == IN_ORDER && !label.equals("end");
        }
    }

    /** One side of a dialog. */
    static final class End {
        final UUID handle;
        final String queue;
        final int priority;
        final List<Item> inbox = new ArrayList<>();
        UUID group;
        UUID peer;
        DialogState state = DialogState.STARTED_OUTBOUND;
        boolean erased;

        End(UUID handle, String queue, int priority, UUID group) {
            this.handle = handle;
            this.queue = queue;
            this.priority = priority;
            this.group = group;
        }

        boolean isOpen() {
            return state != DialogState.CLOSED;
        }

        boolean canSend() {
            return state == DialogState.STARTED_OUTBOUND || state == DialogState.CONVERSING;
        }
    }

    private final Map<UUID, End> ends = new LinkedHashMap<>();
    final List<String> deadLetters = new ArrayList<>();

    End end(UUID handle) {
        return ends.get(handle);
    }

    List<End> openEnds() {
        return ends.values().stream().filter(End::isOpen).toList();
    }

    List<End> members(UUID group) {
        return openEnds().stream().filter(end -> end.group.equals(group)).toList();
    }

    static List<Item> ready(End end, long now) {
        return end.inbox.stream()
                .filter(item -> item.due <= now)
                .sorted(Comparator.comparingInt(Item::rank))
                .toList();
    }

    void begin(UUID handle, String queue, int priority, UUID group) {
        ends.put(handle, new End(handle, queue, priority, group));
    }

    /** The first message makes the target's side. */
    void connect(UUID initiator, UUID target, String queue, UUID group) {
        begin(target, queue, end(initiator).priority, group);
        end(initiator).peer = target;
        end(target).peer = initiator;
        end(initiator).state = DialogState.CONVERSING;
        end(target).state = DialogState.CONVERSING;
    }

    void deliver(UUID handle, Item item) {
        if (end(handle).isOpen()) {
            end(handle).inbox.add(item);
        } else if (item.isApplications()) {
            deadLetters.add(item.label);
        }
    }

    void signal(UUID handle, DialogState state, Item item) {
        if (end(handle).isOpen()) {
            end(handle).state = state;
            deliver(handle, item);
        }
    }

    void close(UUID handle, boolean erase) {
        End end = end(handle);
        if (!erase) {
            end.inbox.stream().filter(Item::isApplications).map(Item::label).forEach(deadLetters::add);
        }
        end.inbox.clear();
        end.state = DialogState.CLOSED;
        end.erased = erase;
    }
}
