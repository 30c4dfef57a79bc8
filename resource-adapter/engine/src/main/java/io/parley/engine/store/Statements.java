package io.parley.engine.store;

import io.parley.BrokerException;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs SQL on a connection that it borrows at first need, and gives back when the operation ends. */
public final class Statements implements Sql {
    // Bounds the number of different texts that joined statements can have, since the driver caches each.
    private static final int MAX_WRITES_PER_TRIP = 32;

    /** Hears of each write before it is made, and of each failure. */
    interface Observer {
        void writing(String sql);

        void failed(BrokerException failure);
    }

    /** Something to do with the connection itself. */
    public interface ConnectionUse<T> {
        T apply(Connection connection) throws SQLException;
    }

    private final Borrowers dataSource;
    private final Database database;
    private final ServerEncoding encoding;
    private final UnaryOperator<String> inSchema;
    private final Observer observer;
    private final Map<String, PreparedStatement> prepared = new HashMap<>();
    private final List<String> deferred = new ArrayList<>();
    private final List<@Nullable Object> deferredValues = new ArrayList<>();
    private @Nullable Connection connection;
    private @Nullable Connection driversConnection;

    Statements(
            Borrowers dataSource,
            Database database,
            ServerEncoding encoding,
            UnaryOperator<String> inSchema,
            Observer observer) {
        this.dataSource = dataSource;
        this.database = database;
        this.encoding = encoding;
        this.inSchema = inSchema;
        this.observer = observer;
    }

    @Override
    public <T> List<T> query(String sql, Function<Row, T> reader, @Nullable Object... values) {
        return queryCommitted(database == Database.DERBY ? sql + " WITH UR" : sql, reader, values);
    }

    /** A query that, on Derby, waits for the rows that it reads to be committed. */
    public <T> List<T> queryCommitted(String sql, Function<Row, T> reader, @Nullable Object... values) {
        return onConnection(open -> {
            try (ResultSet rows = bound(open, sql, Arrays.asList(values)).executeQuery()) {
                List<T> read = new ArrayList<>();
                var row = new JdbcRow(rows, database);
                while (row.next()) {
                    read.add(reader.apply(row));
                }
                return read;
            }
        });
    }

    @Override
    public int update(String sql, @Nullable Object... values) {
        observer.writing(sql);
        return onConnection(open -> bound(open, sql, Arrays.asList(values)).executeUpdate());
    }

    @Override
    public void write(String sql, @Nullable Object... values) {
        if (database == Database.DERBY) {
            update(sql, values);
            return;
        }
        observer.writing(sql);
        deferred.add(sql);
        deferredValues.addAll(Arrays.asList(values));
        if (deferred.size() == MAX_WRITES_PER_TRIP) {
            flush();
        }
    }

    /** Counts as a write one that a query has made. */
    public void countWrite() {
        observer.writing("");
    }

    /** Uses the connection, after the deferred writes. */
    public <T> T onConnection(ConnectionUse<T> use) {
        try {
            if (connection == null) {
                connection = dataSource.getConnection();
                if (driversConnection == null) {
                    // A pool's own handle says nothing once it has been given back. These two calls lead past it.
                    driversConnection = connection.getMetaData().getConnection().unwrap(Connection.class);
                }
            }
            Connection open = connection;
            if (!deferred.isEmpty()) {
                PreparedStatement writes = bound(open, String.join(";\n", deferred), deferredValues);
                dropDeferred();
                writes.execute();
            }
            return use.apply(open);
        } catch (SQLException e) {
            dropDeferred();
            BrokerException failure = SqlFailures.translate("The broker's database failed", e);
            observer.failed(failure);
            throw failure;
        }
    }

    boolean hasLostConnection() {
        try {
            return driversConnection != null && driversConnection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    // The pool refuses statements once the transaction is marked for rollback, so it is not asked.
    boolean isAborted() {
        if (driversConnection == null) {
            return false;
        }
        try (Statement probe = driversConnection.createStatement()) {
            probe.execute("VALUES (1)");
            return false;
        } catch (SQLException e) {
            return true;
        }
    }

    /** Makes the deferred writes now. */
    public void flush() {
        if (!deferred.isEmpty()) {
            onConnection(open -> open);
        }
    }

    /** Gives the connection back, and forgets the writes that were not flushed. */
    void release() {
        dropDeferred();
        Connection open = connection;
        connection = null;
        try (open) {
            for (PreparedStatement statement : prepared.values()) {
                statement.close();
            }
        } catch (SQLException e) {
            observer.failed(SqlFailures.translate("The broker's connection could not be given back", e));
        } finally {
            prepared.clear();
        }
    }

    private void dropDeferred() {
        deferred.clear();
        deferredValues.clear();
    }

    private PreparedStatement bound(Connection open, String sql, List<@Nullable Object> values) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = open.prepareStatement(inSchema.apply(sql));
            prepared.put(sql, statement);
        }
        int index = 0;
        for (Object value : values) {
            encoding.check(value);
            statement.setObject(++index, jdbcValue(value));
        }
        return statement;
    }

    private @Nullable Object jdbcValue(@Nullable Object value) {
        if (value instanceof UUID id && database == Database.DERBY) {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(id.getMostSignificantBits())
                    .putLong(id.getLeastSignificantBits())
                    .array();
        }
        return value instanceof Enum<?> constant ? constant.name() : value;
    }
}
