package io.parley.engine.store.jdbc;

import io.parley.engine.store.Dialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a result set's current row from left to right. */
final class JdbcRow implements Row {
    private final ResultSet rows;
    private final Dialect dialect;
    private int column;

    private interface Getter<T extends @Nullable Object> {
        T get(int column) throws SQLException;
    }

    JdbcRow(ResultSet rows, Dialect dialect) {
        this.rows = rows;
        this.dialect = dialect;
    }

    boolean next() throws SQLException {
        column = 0;
        return rows.next();
    }

    @Override
    public String text() {
        return Objects.requireNonNull(textOrNull());
    }

    @Override
    public @Nullable String textOrNull() {
        return read(rows::getString);
    }

    @Override
    public int integer() {
        return read(rows::getInt);
    }

    @Override
    public @Nullable Integer integerOrNull() {
        return read(index -> rows.getObject(index, Integer.class));
    }

    @Override
    public long number() {
        return read(rows::getLong);
    }

    @Override
    public @Nullable Long numberOrNull() {
        return read(index -> rows.getObject(index, Long.class));
    }

    @Override
    public boolean flag() {
        return read(rows::getBoolean);
    }

    @Override
    public UUID uuid() {
        return Objects.requireNonNull(uuidOrNull());
    }

    @Override
    public @Nullable UUID uuidOrNull() {
        try {
            return dialect.readUuid(rows, ++column);
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    @Override
    public byte @Nullable [] bytesOrNull() {
        return read(rows::getBytes);
    }

    @Override
    public void skip(int columns) {
        column += columns;
    }

    private <T extends @Nullable Object> T read(Getter<T> getter) {
        try {
            return getter.get(++column);
        } catch (SQLException e) {
            throw unreadable(e);
        }
    }

    private static RuntimeException unreadable(SQLException e) {
        return SqlFailures.translate("A row of the broker's tables could not be read", e);
    }
}
