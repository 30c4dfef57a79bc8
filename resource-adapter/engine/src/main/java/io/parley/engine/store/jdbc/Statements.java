package io.parley.engine.store.jdbc;

import io.parley.BrokerException;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Runs SQL on a connection that it borrows at first need, and gives back when the operation ends. */
public final class Statements implements Sql {
    // These bound the number of different texts that joined statements can have, since the driver caches each. A long
    // run of writes goes by itself, or there would be a text for each length of run with each query.
    private static final int MAX_WRITES_PER_TRIP = 32;
    private static final int MAX_WRITES_WITH_QUERY = 8;

    /** Hears of each write before it is made, and of each failure. */
    public interface Observer {
        void writing();

        void failed(BrokerException failure);
    }

    /** Something to do with the connection itself. */
    public interface ConnectionUse<T> {
        T apply(Connection connection) throws SQLException;
    }

    private record Deferred(String sql, @Nullable Consumer<Row> eachRow) {}

    private final Store store;
    private final Dialect dialect;
    private final Observer observer;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private final List<Deferred> deferred = new ArrayList<>();
    private final List<@Nullable Object> deferredValues = new ArrayList<>();
    private @Nullable Connection connection;
    private final ConnectionProbe probe;

    public Statements(Store store, Observer observer) {
        this.store = store;
        this.dialect = store.dialect();
        this.observer = observer;
        this.probe = new ConnectionProbe(store);
    }

    @Override
    public <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... values) {
        return queryCommitted(dialect.withoutWaiting(sql), reader, values);
    }

    /** A query that reads only committed rows, even where it must wait for that. */
    public <T> List<T> queryCommitted(String sql, Function<Row, T> reader, @Nullable Object... values) {
        List<T> read = new ArrayList<>();
        Consumer<Row> collect = row -> read.add(reader.apply(row));
        if (deferred.isEmpty() || deferred.size() > MAX_WRITES_WITH_QUERY) {
            queryNow(sql, collect, values);
        } else {
            addToTrip(sql, collect, values);
            flush();
        }
        return read;
    }

    @Override
    public int update(String sql, @Nullable Object... values) {
        observer.writing();
        return onConnection(open -> bound(open, sql, Arrays.asList(values)).executeUpdate());
    }

    @Override
    public void write(String sql, @Nullable Object... values) {
        if (dialect.sharesRoundTrips()) {
            observer.writing();
            addToTrip(sql, null, values);
        } else {
            update(sql, values);
        }
    }

    /**
     * A {@link #write} that returns rows. They are handed over before any later statement's, by the call that sends
     * it, which also throws what {@code eachRow} throws. That must run no SQL.
     */
    public void defer(String sql, Consumer<Row> eachRow, @Nullable Object... values) {
        observer.writing();
        if (dialect.sharesRoundTrips()) {
            addToTrip(sql, eachRow, values);
        } else {
            queryNow(dialect.withoutWaiting(sql), eachRow, values);
        }
    }

    /** Counts as a write one that a query has made. */
    public void countWrite() {
        observer.writing();
    }

    /** Uses the connection, after the deferred writes. */
    public <T> T onConnection(ConnectionUse<T> use) {
        try {
            if (connection == null) {
                connection = store.pool().getConnection();
                probe.note(connection);
            }
            Connection open = connection;
            if (!deferred.isEmpty()) {
                sendDeferred(open);
            }
            return store.backend().use(open, use);
        } catch (SQLException e) {
            dropDeferred();
            BrokerException failure = SqlFailures.translate("The broker's database failed", e);
            observer.failed(failure);
            throw failure;
        }
    }

    public ConnectionProbe probe() {
        return probe;
    }

    /** Makes the deferred writes now. */
    public void flush() {
        if (!deferred.isEmpty()) {
            onConnection(open -> open);
        }
    }

    /** Gives the connection back, and forgets the writes that were not flushed. */
    public void release() {
        dropDeferred();
        Connection open = connection;
        connection = null;
        if (open == null) {
            return;
        }
        DirectConnection.Cleanup giveBack = () -> store.host().release(open);
        try (giveBack) {
            for (PreparedStatement statement : prepared.values()) {
                statement.close();
            }
        } catch (SQLException e) {
            observer.failed(SqlFailures.translate("The broker's connection could not be given back", e));
        } finally {
            prepared.clear();
        }
    }

    private void queryNow(String sql, Consumer<Row> eachRow, @Nullable Object[] values) {
        onConnection(open -> {
            readRows(bound(open, sql, Arrays.asList(values)).executeQuery(), eachRow);
            return true;
        });
    }

    private void addToTrip(String sql, @Nullable Consumer<Row> eachRow, @Nullable Object[] values) {
        deferred.add(new Deferred(sql, eachRow));
        deferredValues.addAll(Arrays.asList(values));
        if (deferred.size() == MAX_WRITES_PER_TRIP) {
            flush();
        }
    }

    // pgjdbc makes a further trip before a prepared statement that is given a null and returns a column of any length.
    private void sendDeferred(Connection open) throws SQLException {
        List<Deferred> trip = List.copyOf(deferred);
        String text = trip.stream().map(Deferred::sql).collect(Collectors.joining(";\n"));
        PreparedStatement joined = bound(open, text, deferredValues);
        dropDeferred();
        joined.execute();
        for (Deferred statement : trip) {
            if (statement.eachRow != null) {
                readRows(joined.getResultSet(), statement.eachRow);
            }
            joined.getMoreResults();
        }
    }

    private void readRows(ResultSet rows, Consumer<Row> eachRow) throws SQLException {
        try (rows) {
            var row = new JdbcRow(rows, dialect);
            while (row.next()) {
                eachRow.accept(row);
            }
        }
    }

    private void dropDeferred() {
        deferred.clear();
        deferredValues.clear();
    }

    private PreparedStatement bound(Connection open, String sql, List<@Nullable Object> values) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = open.prepareStatement(store.inSchema(sql));
            prepared.put(sql, statement);
        }
        int index = 0;
        for (Object value : values) {
            store.backend().checkParameter(value);
            statement.setObject(++index, jdbcValue(value));
        }
        return statement;
    }

    private @Nullable Object jdbcValue(@Nullable Object value) {
        if (value instanceof UUID id) {
            return dialect.bindable(id);
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }
}
