package io.parley.examples.trigger;

import jakarta.ejb.Stateless;
import jakarta.inject.Inject;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import javax.sql.DataSource;

/** Plain JDBC. Nothing here knows of the broker: the triggers see to the rest. */
@Stateless
public class Sales {
    @Inject
    DataSource database;

    /** Returns the sale's score if its trigger has worked that out. */
    public Optional<Integer> insert(Mode mode, String id, String customer, int cents) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO " + mode.table() + " VALUES (?, ?, ?)")) {
            insert.setString(1, id);
            insert.setString(2, customer);
            insert.setInt(3, cents);
            insert.executeUpdate();
        }
        return score(id);
    }

    public Optional<Integer> score(String id) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("SELECT score FROM sale_score WHERE sale_id = ?")) {
            query.setString(1, id);
            try (ResultSet row = query.executeQuery()) {
                return row.next() ? Optional.of(row.getInt(1)) : Optional.empty();
            }
        }
    }
}
