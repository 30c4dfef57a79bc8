package io.parley.engine.store.sides;

import io.parley.engine.model.Group;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.messages.Messages;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** Groups and sides. Reads show what is committed, and what this transaction has done. */
public interface Sides {
    /** What is stored for a side. */
    enum Holdings {
        NOTHING,
        /** Waiting messages only. */
        MESSAGES,
        /** Retained copies too. */
        COPIES
    }

    /** Reads a side without locking it. Its counters mean something only to the holder of its group. */
    Optional<StoredSide> find(UUID handle);

    /** A side as this server last saw it, with no statement. It is for {@link Messages#sendIfUnchanged} alone. */
    default Optional<StoredSide> recall(UUID handle) {
        return Optional.empty();
    }

    /** Locks a side's group, or the side itself if it is closed, and reads it. */
    Optional<StoredSide> lock(UUID handle, boolean wait);

    default Optional<StoredSide> lock(UUID handle) {
        return lock(handle, true);
    }

    /** The same without waiting: empty also if another transaction holds it. */
    default Optional<StoredSide> tryLock(UUID handle) {
        return lock(handle, false);
    }

    /** {@link #lock} for a side that is about to end. It may also lock a closed peer, and find out their holdings. */
    default Optional<StoredSide> lockToEnd(UUID handle) {
        return lock(handle);
    }

    /** The most that can be stored for a side that this operation has locked. */
    default Holdings holdings(UUID handle) {
        return Holdings.COPIES;
    }

    List<StoredSide> inGroup(UUID groupId);

    Optional<Group> lockGroup(UUID id);

    /** Locks the group with this one's id, and creates it if it is missing. */
    Group lockOrCreate(Group group);

    /**
     * The same for several groups, in the order given. Returns the sides of each, by its id.
     *
     * @param wait if false, a group that another transaction holds is left out
     */
    Map<UUID, List<StoredSide>> lockOrCreateAll(List<Group> groups, boolean wait);

    /**
     * Locks ids that stand for something other than dialogs, in an order that is the same for every caller. Unlike named
     * {@link Locks}, they may be thousands. Returns those that it got, which are all if it waits.
     */
    default Set<UUID> lockIds(Collection<UUID> ids, boolean wait) {
        List<Group> groups =
                new TreeSet<>(ids).stream().map(id -> new Group(id, 0, null)).toList();
        Set<UUID> locked =
                groups.isEmpty() ? Set.of() : lockOrCreateAll(groups, wait).keySet();
        locked.forEach(this::dropGroupIfEmpty);
        return locked;
    }

    /** Creates a group with an id that nobody else can know yet. */
    void create(Group group);

    void dropGroupIfEmpty(UUID id);

    void insert(StoredSide side, long now);

    /** For the holder. If it has removed a message that was due, or moved the side, it uses {@link Messages#settle} instead. */
    void update(StoredSide before, StoredSide after);

    /** For the holder, once it has removed the side's messages and settled. */
    void delete(StoredSide side);

    /** For the reaper: deletes a signal that arrived as its side was being deleted. */
    default void deleteOrphanSignal(StoredSide missing) {
        delete(missing);
    }

    /** For the peer, which holds no lock on this side. */
    void signal(UUID handle, Signal signal);
}
