package io.parley.engine.cluster;

import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Channel;
import io.parley.TransientBrokerException;
import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The same behind PgBouncer in transaction mode, where nothing may be left on a session. */
class PgBouncerTest extends ClusterBehaviour {
    private static final String SESSION_STATE = """
            SELECT concat_ws(', ',
                (SELECT string_agg('LISTEN ' || c, ', ') FROM pg_listening_channels() c),
                (SELECT string_agg('SET ' || name, ', ') FROM pg_settings
                  WHERE source = 'session' AND name NOT IN ('application_name', 'client_encoding', 'DateStyle',
                        'TimeZone', 'standard_conforming_strings', 'extra_float_digits')
                    AND name NOT LIKE 'transaction%'),
                (SELECT string_agg('LOCK', ', ') FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),
                (SELECT string_agg('CURSOR ' || name, ', ') FROM pg_cursors WHERE is_holdable))""";

    private PgBouncer bouncer;

    @BeforeEach
    void startBouncer(@TempDir Path folder) throws Exception {
        bouncer = new PgBouncer(database, folder);
        assertThat(bouncer.askEverySession("SELECT pg_backend_pid()")).doesNotHaveDuplicates();
    }

    @AfterEach
    void stopBouncer() throws SQLException {
        try (PgBouncer stopped = bouncer) {
            stopAll();
            if (stopped != null) {
                assertThat(stopped.askEverySession(SESSION_STATE)).containsOnly("");
            }
        }
    }

    @Override
    protected String url() {
        return bouncer.url();
    }

    @Test
    void aServerBehindItSaysThatItOnlyPolls() {
        Member pooled = join();
        join(database.url(), Duration.ofMillis(100)).send("a");

        assertThat(pooled.receive(SERVER)).containsExactly("a");
        eventually(
                () -> assertThat(log.of("PRLY0080")).singleElement().asString().contains("PgBouncer"));
    }

    @Test
    void preparedStatementsThatItCannotTrackAreNamedAsTheCause() {
        var sent = new AtomicInteger();
        try (var platform = new TestPlatform(database, bouncer.urlWithPreparedStatements())) {
            assertThatThrownBy(() -> {
                        try (Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
                            Channel channel = engine.createConnection().channel("Client", "Server", "Talk");
                            for (; sent.get() < 100; sent.incrementAndGet()) {
                                channel.send(Conformance.note("a"));
                            }
                        }
                    })
                    .isInstanceOf(TransientBrokerException.class)
                    .hasMessageContainingAll("PgBouncer", "prepareThreshold=0");
        }
        assertThat(database.number("SELECT COUNT(*) FROM parley.message")).isEqualTo(sent.get());
    }

    @Override
    DatabaseKind kind() {
        return DatabaseKind.POSTGRESQL;
    }
}
