package io.parley.engine.store.jdbc;

import io.parley.engine.store.Dialect;
import io.parley.engine.store.schema.SchemaDialect;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;

/** A connection outside the host's transactions. Tables are written {@code parley.name}, as in {@link Sql}. */
public final class DirectConnection {
    private final Connection connection;
    private final Dialect dialect;
    private final String schema;

    /** Statements for the end of a {@code try}, whose failure does not hide an earlier one. */
    public interface Cleanup extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    /** Something to do on such a connection. */
    public interface Use<T> {
        T apply(DirectConnection db) throws SQLException;
    }

    public DirectConnection(Connection connection, Dialect dialect, String schema) {
        this.connection = connection;
        this.dialect = dialect;
        this.schema = schema;
    }

    /** The schema's name as it was configured. */
    public String schema() {
        return schema;
    }

    /** A plain name as the database's catalog spells it. */
    public String folded(String name) {
        return dialect.folded(name);
    }

    public <T> List<T> query(String sql, Function<Row, T> reader, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(dialect.inSchema(sql, schema));
                ResultSet rows = bound(statement, values).executeQuery()) {
            List<T> read = new ArrayList<>();
            for (var row = new JdbcRow(rows, dialect); row.next(); ) {
                read.add(reader.apply(row));
            }
            return read;
        }
    }

    public boolean exists(String query, Object... values) throws SQLException {
        return !query(query, row -> true, values).isEmpty();
    }

    /** Runs a statement as it stands, and returns the number of rows that it changed. */
    public int execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
            return Math.max(0, statement.getUpdateCount());
        }
    }

    public int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(dialect.inSchema(sql, schema))) {
            return bound(statement, values).executeUpdate();
        }
    }

    public boolean commitsByItself() throws SQLException {
        return connection.getAutoCommit();
    }

    public boolean hasTable(String table) throws SQLException {
        return dialect.schemas().hasTable(this, table);
    }

    /** Runs one transaction, while no other installer works on the schema. */
    public <T> T inTransaction(SchemaDialect.Work<T> work) throws SQLException {
        return dialect.schemas().exclusively(this, () -> {
            try {
                T result = work.run();
                connection.commit();
                return result;
            } catch (SQLException | RuntimeException e) {
                rollBackAfter(e);
                throw e;
            }
        });
    }

    /** The failure stays the one to report, also if the connection has gone with it. */
    public void rollBackAfter(Exception failure) {
        try {
            connection.rollback();
        } catch (SQLException e) {
            failure.addSuppressed(e);
        }
    }

    private PreparedStatement bound(PreparedStatement statement, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i] instanceof UUID id ? dialect.bindable(id) : values[i]);
        }
        return statement;
    }
}
