package io.parley.engine.store;

import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.jdbc.Statements;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.SeenIds;
import io.parley.engine.store.transport.OutgoingMessages;
import io.parley.engine.store.transport.TransportState;
import io.parley.engine.store.watch.DatabaseSessions;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** What one kind of database does in its own way for a running broker, above all how it locks and stores. */
public interface Backend extends AutoCloseable {
    /** Carries wake-ups between the servers that share the database. */
    interface Relay extends AutoCloseable {
        default void start() {}

        @Override
        default void close() {}
    }

    /** Called once, outside any transaction, before the first dialog is touched. */
    default void start() {}

    BackendSession open(StoreTransaction transaction);

    SeenIds seenIds(StoreTransaction transaction);

    default OutboxTable outbox(StoreTransaction transaction) {
        return new OutboxTable(transaction.sql(), "OCTET_LENGTH", OutboxTable.Window.WHOLE);
    }

    TransportState transportState(StoreTransaction transaction);

    default OutgoingMessages outgoing(Statements sql) {
        return new OutgoingMessages(sql);
    }

    default DatabaseSessions sessions(Sql sql) {
        return new DatabaseSessions() {};
    }

    /** Whether several servers can run on the database at once. */
    default boolean isShared() {
        return true;
    }

    /** Whether the database's encoding has every character. */
    default boolean storesAllOfUnicode() {
        return true;
    }

    /** Runs statements on a connection. A backend may hold them up while its upkeep needs the tables to itself. */
    default <T> T use(Connection connection, Statements.ConnectionUse<T> use) throws SQLException {
        return use.apply(connection);
    }

    /** Refuses a parameter that the database would silently change. */
    default void checkParameter(@Nullable Object value) throws SQLException {}

    /** What background work might find now. Call it outside a transaction. */
    Set<PendingWork> pendingWork();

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
