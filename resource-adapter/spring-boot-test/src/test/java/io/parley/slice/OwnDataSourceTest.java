package io.parley.slice;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.testing.ParleyTest;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

@ParleyTest
class OwnDataSourceTest {
    @TestConfiguration
    static class Production {
        @Bean
        DataSource shop() {
            return new DriverManagerDataSource("jdbc:derby:memory:production;create=true");
        }
    }

    @Test
    void theApplicationsOwnDataSourceIsReplaced(@Autowired DataSource shop) throws SQLException {
        try (Connection connection = shop.getConnection()) {
            assertThat(connection.getMetaData().getURL()).doesNotContain("production");
        }
    }
}
