package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.TransientBrokerException;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.net.URLClassLoader;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No failure is retried without end, and none keeps itself from being recorded. */
class BlameTest extends Conformance {
    @BeforeEach
    void parkAfterTwoAttempts() {
        poison("MAX_ATTEMPTS = 2, RETRY_DELAY = 3600, MAX_RETRY_DELAY = 3600, ACTION = PARK");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "40001",
                "40P01",
                "08001",
                "08006",
                "53100",
                "53400",
                "57P01",
                "time-out",
                "pool",
                "broker",
                "heap"
            })
    void whatOnlyLooksLikeAnOutageBacksOffAndEndsInThePoisonAction(String how) {
        var probe = new Probe(message -> {
            throw switch (how) {
                case "time-out" -> new SQLException("I/O error", "08006", new SocketTimeoutException());
                case "pool" -> new SQLTransientConnectionException("acquisition timeout");
                case "broker" -> new TransientBrokerException(1205, "of another transaction", null);
                case "heap" -> new SQLException("Ran out of memory", "53200", new OutOfMemoryError());
                default -> new SQLException("of another database", how);
            };
        });

        try (var logged = new Logged()) {
            assertParkedAfterTwoAttempts(probe);
            assertThat(logged.of("PRLY0010")).hasSize(2);
        }
    }

    @Test
    void aConnectionThatIsLostUnderTheHandlersOwnStatementUsesUpNoAttempt() {
        var probe = new Probe(message -> {
            if (message.body().asText().equals("a") && ledger().isEmpty()) {
                database.execute("INSERT INTO ledger VALUES ('lost once')");
                loseConnection();
            }
        });
        activate(SERVER, probe);
        send(begin(), "a");

        assertThat(failures()).isEmpty();
        assertThat(probe.attempts).containsExactly(1, 1);
    }

    @Test
    void aFullDiskUnderTheHandlersOwnStatementUsesUpNoAttempt() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "Derby cannot be made to pretend it");
        var probe = new Probe(message -> platform.update("DO $$ BEGIN RAISE disk_full; END $$"));

        try (var logged = new Logged()) {
            activate(ReaderSettings.of(SERVER), probe);
            send(begin(), "a");
            IntStream.range(0, 6).forEach(poll -> settle());
            probe.mend();
            assertThat(failures()).isEmpty();
            assertThat(probe.attempts).hasSizeGreaterThan(6).containsOnly(1);
            assertThat(logged.of("PRLY0010")).isEmpty();
            assertThat(logged.of("PRLY0003")).hasSize(1);
        }
    }

    @Test
    void aMessageThatLosesItsConnectionEveryTimeIsToBlameForIt() {
        var probe = new Probe(message -> loseConnection());
        activate(SERVER, probe);
        send(begin(), "a");
        advance(ofHours(1));

        assertThat(probe.attempts).containsExactly(1, 1, 1, 1, 2);
        assertThat(failures()).extracting(FailedMessage::state).containsExactly(State.PARKED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"message", "text", "cause", "stack", "endless", "circular"})
    void anExceptionThatCannotBePrintedIsRecordedByItsClass(String broken) {
        assertParkedAfterTwoAttempts(new Probe(message -> {
            record("undone");
            throw new Unprintable(broken);
        }));

        assertThat(failures().get(0).reason()).contains(Unprintable.class.getName());
        assertThat(ledger()).isEmpty();
    }

    @Test
    void aDatabaseFailureThatCannotBeExaminedIsCountedToo() {
        assertParkedAfterTwoAttempts(new Probe(message -> {
            throw new SQLException("of another database", new IOException() {
                @Override
                public String getMessage() {
                    throw new IllegalStateException("no message");
                }
            });
        }));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aHandlerThatIsInterruptedIsCountedLikeAnyOther(boolean thenUsesTheDatabase) {
        assertParkedAfterTwoAttempts(new Probe(message -> {
            Thread.currentThread().interrupt();
            if (thenUsesTheDatabase) {
                record("undone");
            }
            throw new IllegalStateException("cancelled");
        }));
    }

    @Test
    void eachCallFindsItsThreadClean() {
        List<Boolean> clean = new CopyOnWriteArrayList<>();
        var probe = new Probe(message -> {
            Thread thread = Thread.currentThread();
            clean.add(!thread.isInterrupted() && thread.getContextClassLoader() == Probe.class.getClassLoader());
            record(label(message));
            thread.interrupt();
            thread.setContextClassLoader(new URLClassLoader(new URL[0]));
        });
        send(begin(), "a", "b", "c");
        activate(SERVER, probe);

        assertThat(failures()).isEmpty();
        assertThat(ledger()).containsExactlyInAnyOrder("a", "b", "c");
        assertThat(clean).containsExactly(true, true, true);
    }

    @Test
    void anErrorTextThatTheDatabaseCannotStoreIsRecordedInEscapes() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "Derby stores all of Unicode");
        try (TestDatabase western = PostgresCluster.get().newDatabase("LATIN1")) {
            SharedDatabase.install(western);
            try (var host = new TestPlatform(western);
                    Engine own = Engine.start(BY_HAND, host.host())) {
                var connection = own.createConnection();
                connection
                        .admin()
                        .execute("ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING"
                                + " (MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER)");
                send(connection.newDialog("Client", "Server").contract("Talk").begin(), "a");
                own.activate(ReaderSettings.of(SERVER), Program.of(new Probe(message -> {
                    throw new IllegalArgumentException("over 40 €");
                })));

                eventually(() -> assertThat(connection.admin().failures(9))
                        .extracting(FailedMessage::state, FailedMessage::reason)
                        .containsExactly(
                                tuple(State.DEAD_LETTER, "java.lang.IllegalArgumentException: over 40 \\u20ac")));
            }
        }
    }

    private void assertParkedAfterTwoAttempts(Probe probe) {
        activate(SERVER, probe);
        send(begin(), "a");
        assertThat(failures())
                .extracting(FailedMessage::state, FailedMessage::attempts)
                .containsExactly(tuple(State.RETRYING, 1));
        advance(ofHours(1));

        assertThat(probe.attempts).containsExactly(1, 2);
        assertThat(failures()).extracting(FailedMessage::state).containsExactly(State.PARKED);
    }

    private void loseConnection() throws SQLException {
        if (kind == DatabaseKind.POSTGRESQL) {
            platform.update("DO $$ BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); END $$");
        }
        try (Connection connection = platform.dataSource().getConnection()) {
            Connection own = connection.unwrap(Connection.class);
            own.rollback();
            own.close();
        }
        record("never");
    }

    private static final class Unprintable extends RuntimeException {
        private static final long serialVersionUID = 1L;
        private final String broken;

        Unprintable(String broken) {
            this.broken = broken;
        }

        @Override
        public String getMessage() {
            return unless("message", "fine");
        }

        @Override
        public String toString() {
            return broken.equals("text") ? toString() : super.toString();
        }

        @Override
        public synchronized Throwable getCause() {
            if (broken.equals("circular")) {
                return getCause();
            }
            return broken.equals("endless") ? new Unprintable(broken) : unless("cause", null);
        }

        @Override
        public StackTraceElement[] getStackTrace() {
            return unless("stack", super.getStackTrace());
        }

        private <T> T unless(String part, T value) {
            if (broken.equals(part)) {
                throw new IllegalStateException("no " + part);
            }
            return value;
        }
    }
}
