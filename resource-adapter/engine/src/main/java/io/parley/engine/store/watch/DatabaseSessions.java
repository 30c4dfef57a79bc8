package io.parley.engine.store.watch;

import java.util.List;

/** What the database says of open transactions. One that has no other process to tell of says nothing. */
public interface DatabaseSessions {
    /** A transaction, and the statement that ends it. */
    record Open(String who, long since, String ending) {}

    /** The transactions that work on dialogs and began no later than this. */
    default List<Open> onDialogs(long before) {
        return List.of();
    }

    /** What has kept dead rows from being removed since this time or earlier. */
    default List<Open> blockingVacuum(long before) {
        return List.of();
    }
}
