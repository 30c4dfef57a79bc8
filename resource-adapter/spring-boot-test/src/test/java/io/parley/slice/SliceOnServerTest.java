package io.parley.slice;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.testing.ParleyTest;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

@ParleyTest(server = "${slice.server}")
class SliceOnServerTest extends SliceTest {
    private static TestDatabase server;

    @BeforeAll
    static void findServer() {
        server = DatabaseKind.POSTGRESQL.newDatabase();
        System.setProperty("slice.server", server.url());
    }

    @AfterAll
    static void nothingIsLeft() {
        if (server != null) {
            try (TestDatabase closing = server) {
                assertThat(closing.column("SELECT datname FROM pg_database WHERE datname LIKE 'parley\\_test\\_%'"))
                        .isEmpty();
            }
        }
    }
}
