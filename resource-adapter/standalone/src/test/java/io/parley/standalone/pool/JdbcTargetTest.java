package io.parley.standalone.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Locale;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Isolated
class JdbcTargetTest {
    @ParameterizedTest
    @CsvSource({"plain;create=true, inbox", "stated;create=true;territory=tr_TR, ınbox"})
    void aNewDerbyIgnoresTheLocaleOfTheJvm(String database, String lowered) throws SQLException {
        var target = new JdbcTarget("jdbc:derby:memory:" + database, null, null, 1);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR"));
        try (Connection connection = target.connect();
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("VALUES LOWER('Inbox')")) {
            assertThat(row.next()).isTrue();
            assertThat(row.getString(1)).isEqualTo(lowered);
        } finally {
            Locale.setDefault(before);
            target.shutDown();
        }
    }
}
