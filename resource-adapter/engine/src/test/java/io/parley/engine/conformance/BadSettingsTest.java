package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Channel;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.host.Host;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.SecondResource;
import io.parley.engine.testing.TestPlatform;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each of these names its cause, and loses nothing. */
class BadSettingsTest extends Conformance {
    @Test
    void aSchemaThatIsNewerThanTheCodeIsLeftAlone() {
        send(begin(), "a");
        engine.close();
        int newer = SchemaScripts.VERSION + 1;
        database.execute("INSERT INTO parley.schema_version VALUES (" + newer + ")");
        Map<String, Long> rows = database.rowCounts("parley");

        for (EngineSettings settings : List.of(BY_HAND, BY_HAND.withMigrate(false))) {
            assertRefused(0, () -> restart(settings), "is at version " + newer, "deploy the release that upgraded it");
        }

        assertThat(database.rowCounts("parley")).isEqualTo(rows);
        database.execute("DELETE FROM parley.schema_version WHERE version = " + newer);
        restart();
        assertThat(drain(SERVER)).containsExactly("a");
    }

    @Test
    void aSerializableDatasourceCanSendAndIsRefusedOnDerby() {
        engine.close();
        if (kind == DatabaseKind.DERBY) {
            assertRefused(0, () -> Engine.start(BY_HAND, serializableDerby()), "SERIALIZABLE", "transaction-isolation");
            restart();
            return;
        }
        String url = database.url()
                + switch (kind) {
                    case MARIADB -> "&sessionVariables=tx_isolation='SERIALIZABLE'";
                    case MYSQL -> "&sessionVariables=transaction_isolation='SERIALIZABLE'";
                    default -> "&options=-c%20default_transaction_isolation=serializable";
                };
        try (var host = new TestPlatform(database, url);
                Engine strict = Engine.start(BY_HAND, host.host())) {
            Channel channel = strict.createConnection().channel("Client", "Server", "Talk");
            host.commit(() -> channel.send(note("a").withKey("key")));
            channel.send(note("b").withKey("key"));
            assertRefused(
                    0,
                    () -> strict.activate(ReaderSettings.of(SERVER), Program.of(new Probe())),
                    "SERIALIZABLE",
                    "transaction-isolation");

            restart();
            assertThat(drain(SERVER)).containsExactly("a", "b");
            strict.clock().advance(Duration.ofHours(1));
            strict.runHousekeeping();
            assertThat(SharedDatabase.of(kind).leftovers()).isEmpty();
        }
    }

    @Test
    void aSendBesideASecondResourceIsRefusedAndCannotCommit() {
        Dialog dialog = begin();
        var second = new SecondResource();

        assertThatThrownBy(() -> platform.commit(() -> {
                    record("own row");
                    second.enlistIn(platform.transactionManager());
                    assertRefused(0, () -> send(dialog, "refused"), "second datasource", "broker's datasource");
                }))
                .hasStackTraceContaining("RollbackException");

        assertNothingCommitted(dialog, second);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aResourceThatComesAfterTheSendStopsTheCommit(boolean duringTheCommit) {
        Dialog dialog = begin();
        var second = new SecondResource();

        assertThatThrownBy(() -> platform.commit(() -> {
                    record("own row");
                    send(dialog, "refused");
                    if (duringTheCommit) {
                        platform.beforeCommit(() -> second.enlistIn(platform.transactionManager()));
                    } else {
                        second.enlistIn(platform.transactionManager());
                    }
                }))
                .hasStackTraceContaining("second datasource");

        assertNothingCommitted(dialog, second);
    }

    @Test
    void aHandlerWithASecondResourceFailsItsAttempt() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        var second = new SecondResource();
        activate(SERVER, new Probe(message -> {
            record("own row");
            platform.beforeCommit(() -> second.enlistIn(platform.transactionManager()));
        }));

        send(begin(), "a");

        eventually(() -> assertThat(failures()).singleElement().satisfies(failure -> {
            assertThat(failure.state()).isEqualTo(FailedMessage.State.PARKED);
            assertThat(failure.reason()).contains("second datasource");
        }));
        assertThat(ledger()).isEmpty();
        assertThat(second.outcome()).isEqualTo("rolled back");
    }

    private void assertNothingCommitted(Dialog dialog, SecondResource second) {
        send(dialog, "afterwards");
        assertThat(drain(SERVER)).containsExactly("afterwards");
        assertThat(ledger()).isEmpty();
        assertThat(second.outcome()).isEqualTo("rolled back");
    }

    private Host serializableDerby() {
        var strict = (DataSource) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DataSource.class}, (proxy, method, arguments) -> {
                    Connection connection = platform.dataSource().getConnection();
                    connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
                    return connection;
                });
        return platform.host(strict, platform.workers());
    }
}
