package io.parley.engine.store.derby;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The locks of all open transactions, with a check for deadlocks among them. Each method takes the mutex. */
final class LockTable {
    /** How a request ended. */
    enum Result {
        GRANTED,
        TIMED_OUT,
        DEADLOCK,
        /** The transaction ended meanwhile. A lock taken now would never be released. */
        OVER
    }

    /** A transaction. */
    static final class Owner {
        private final Set<Object> keys = new HashSet<>();
        private @Nullable Supplier<Collection<Owner>> blockers;
        private boolean sealed;
    }

    private final Object mutex;
    private final Map<Object, Owner> holders = new HashMap<>();
    private final Set<Owner> inside = new HashSet<>();
    private final Set<Owner> writing = new HashSet<>();
    private final Set<Owner> excluding = new HashSet<>();
    private int waiting;
    private boolean paused;

    LockTable(Object mutex) {
        this.mutex = mutex;
    }

    Result lock(Owner owner, Object key, Duration wait) {
        synchronized (mutex) {
            Result result = await(owner, wait, () -> others(owner, Stream.ofNullable(holders.get(key))));
            if (result == Result.GRANTED) {
                holders.put(key, owner);
                owner.keys.add(key);
            }
            return result;
        }
    }

    boolean holds(Owner owner, Object key) {
        synchronized (mutex) {
            return owner.keys.contains(key);
        }
    }

    void unlock(Owner owner, Object key) {
        synchronized (mutex) {
            if (owner.keys.remove(key)) {
                holders.remove(key);
                wakeWaiters();
            }
        }
    }

    Result enter(Owner owner, Duration wait) {
        synchronized (mutex) {
            awaitResume(owner);
            Result result =
                    await(owner, wait, () -> inside.contains(owner) ? List.of() : others(owner, excluding.stream()));
            if (result == Result.GRANTED) {
                inside.add(owner);
            }
            return result;
        }
    }

    boolean isInside(Owner owner) {
        synchronized (mutex) {
            return inside.contains(owner);
        }
    }

    void leave(Owner owner) {
        synchronized (mutex) {
            inside.remove(owner);
            wakeWaiters();
        }
    }

    /** Newcomers wait from the moment of the request, or a busy broker would never be empty. */
    Result excludeOthers(Owner owner, Duration wait) {
        synchronized (mutex) {
            awaitResume(owner);
            excluding.add(owner);
            Result result = await(owner, wait, () -> others(owner, inside.stream()));
            if (result == Result.GRANTED) {
                inside.add(owner);
            } else {
                excluding.remove(owner);
                wakeWaiters();
            }
            return result;
        }
    }

    /**
     * Keeps newcomers out until {@link #resume}, and returns whether all others have left in time. A pause always ends,
     * so it is part of no deadlock, and those whom it keeps out do not time out.
     */
    boolean pause(Duration wait) {
        synchronized (mutex) {
            paused = true;
            return await(new Owner(), wait, () -> List.copyOf(inside)) == Result.GRANTED && excluding.isEmpty();
        }
    }

    /** The owner is about to take locks in Derby too. It need not have entered. */
    void noteWriter(Owner owner) {
        synchronized (mutex) {
            if (!owner.sealed) {
                writing.add(owner);
            }
        }
    }

    boolean hasWriters() {
        synchronized (mutex) {
            return !writing.isEmpty();
        }
    }

    void resume() {
        synchronized (mutex) {
            paused = false;
            mutex.notifyAll();
        }
    }

    private void awaitResume(Owner owner) {
        boolean interrupted = false;
        while (paused && !inside.contains(owner)) {
            try {
                mutex.wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    void seal(Owner owner) {
        synchronized (mutex) {
            owner.sealed = true;
            wakeWaiters();
        }
    }

    boolean isSealed(Owner owner) {
        synchronized (mutex) {
            return owner.sealed;
        }
    }

    void releaseAll(Owner owner) {
        synchronized (mutex) {
            owner.keys.forEach(holders::remove);
            owner.keys.clear();
            excluding.remove(owner);
            writing.remove(owner);
            leave(owner);
        }
    }

    private Result await(Owner owner, Duration wait, Supplier<Collection<Owner>> blockers) {
        long deadline = System.nanoTime() + wait.toNanos();
        while (!owner.sealed) {
            if (blockers.get().isEmpty()) {
                return Result.GRANTED;
            }
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                return Result.TIMED_OUT;
            }
            owner.blockers = blockers;
            waiting++;
            try {
                if (waitsFor(owner, owner, new HashSet<>())) {
                    return Result.DEADLOCK;
                }
                TimeUnit.NANOSECONDS.timedWait(mutex, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Result.TIMED_OUT;
            } finally {
                waiting--;
                owner.blockers = null;
            }
        }
        return Result.OVER;
    }

    private static boolean waitsFor(Owner from, Owner sought, Set<Owner> visited) {
        return from.blockers != null
                && from.blockers.get().stream()
                        .anyMatch(next -> next == sought || (visited.add(next) && waitsFor(next, sought, visited)));
    }

    private static List<Owner> others(Owner owner, Stream<Owner> owners) {
        return owners.filter(other -> other != owner).toList();
    }

    private void wakeWaiters() {
        if (waiting > 0) {
            mutex.notifyAll();
        }
    }
}
