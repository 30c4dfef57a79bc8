package io.parley.engine.store;

import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/** How one kind of database decides locks and readiness. */
public interface Backend extends AutoCloseable {
    /** Carries wake-ups between the servers that share the database. */
    interface Relay extends AutoCloseable {
        default void start() {}

        @Override
        default void close() {}
    }

    /** Called once, outside any transaction, before the first dialog is touched. */
    default void start() {}

    Session open(StoreTransaction transaction);

    Crowds crowds();

    /** The database's time, in milliseconds since 1970. */
    long now(Sql sql);

    /** The background work that this database needs, by name. Each step returns whether another can follow at once. */
    default Map<String, BooleanSupplier> chores() {
        return Map.of();
    }

    /** A relay that has not been started. The pool's size is 0 where it is not known. */
    default Relay relay(IntSupplier poolSize) {
        return new Relay() {};
    }

    /** One small step of upkeep, outside any transaction. */
    default void maintain() {}

    @Override
    default void close() {}
}
