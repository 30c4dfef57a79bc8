package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.Diagnosis;
import io.parley.OnMessage;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.conformance.Proves;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;

/** A copy of a database does nothing by itself that the original also does. */
class CopyTest extends Network {
    private static final String OUTBOX_ROW = """
            INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text)
            VALUES ('a', 'a', 'C', 'Text', 'from the outbox')""";

    public static final class Payer {
        final List<String> paid = new CopyOnWriteArrayList<>();

        @OnMessage(TestNode.TEXT)
        public void pay(String text) {
            paid.add(text);
        }
    }

    private final Payer payer = new Payer();

    @ParameterizedTest
    @OnEachDatabase
    void aCopyWithNoRoutesRunsNoServiceProgramUntilItIsToldWhoItIs(DatabaseKind kind) throws Exception {
        TestDatabase original = original(kind, a -> a.send("a", "payout"));
        CapturedLog log = keep(new CapturedLog());
        TestNode moved = server("a", copy(original, "moved"));
        Readers readers = activate(moved);

        assertThat(readers.running()).isZero();
        assertThat(log.text()).contains("PRLY0035", "activation");
        assertThat(moved.engine().diagnoser().broker())
                .anyMatch(finding -> finding.code() == Diagnosis.Code.DATABASE_COPIED
                        && finding.severity() == Diagnosis.Severity.STUCK
                        && finding.remedy().contains("NEW_BROKER"));
        moved.admin().apply("ALTER DATABASE CURRENT SET ENABLE_BROKER");
        moved.sql("ALTER QUEUE Q WITH STATUS = ON");
        assertThatThrownBy(() -> moved.platform.inTransaction(() -> {
                    moved.sql("ALTER DATABASE CURRENT SET ENABLE_BROKER");
                    throw new IllegalStateException("second thoughts");
                }))
                .hasMessageContaining("second thoughts");
        moved.engine().runHousekeeping();
        assertThat(readers.running()).isZero();
        assertThat(payer.paid).isEmpty();

        moved.sql("ALTER DATABASE CURRENT SET ENABLE_BROKER");

        eventually(() -> assertThat(payer.paid).containsExactly("payout"));
        assertThat(isHeld(moved)).isFalse();
        moved.close();
        moved.start();
        assertThat(isHeld(moved)).isFalse();
    }

    @ParameterizedTest
    @OnEachDatabase
    void aScriptForAnotherDatabaseDoesNotEndTheHold(DatabaseKind kind) throws Exception {
        TestNode copy = server("a", copy(original(kind, a -> {}), "copy"));

        for (String script : List.of(
                "ALTER DATABASE Production SET ENABLE_BROKER USE Production",
                "USE Production ALTER DATABASE CURRENT SET ENABLE_BROKER")) {
            assertThatThrownBy(() -> copy.sql(script)).hasMessageContaining("is for 'production'");
        }

        assertThat(isHeld(copy)).isTrue();
    }

    @ParameterizedTest
    @OnEachDatabase
    void aNewBrokerHandlesNothingThatWasTheOriginals(DatabaseKind kind) throws Exception {
        TestDatabase original = original(kind, a -> a.send("a", "payout"), OUTBOX_ROW);
        TestNode copy = keep(new TestNode(
                "a",
                keep(new TestPlatform(copy(original, "copy"))),
                settings("a").withHousekeeping(false)));
        activate(copy);

        copy.sql("ALTER DATABASE CURRENT SET NEW_BROKER").send("a", "its own");
        copy.engine().runHousekeeping();

        eventually(() -> assertThat(payer.paid).containsExactly("its own"));
        assertThat(copy.deadLetters())
                .extracting(letter -> letter.message().body().asText())
                .containsExactlyInAnyOrder("payout", "from the outbox");
    }

    @ParameterizedTest
    @OnEachDatabase
    void aCopyCallsForNoOutsideReader(DatabaseKind kind) throws Exception {
        TestDatabase original = original(kind, a -> a.sql("""
                CREATE QUEUE Calls;
                CREATE SERVICE Activator ON QUEUE Calls
                    ([http://schemas.microsoft.com/SQL/Notifications/PostEventNotification]);
                CREATE EVENT NOTIFICATION N ON QUEUE Q FOR QUEUE_ACTIVATION TO SERVICE 'Activator', 'current database'"""));
        TestNode copy = server("a", copy(original, "copy"));
        copy.connection().newDialog("a", "a").contract("C").begin().send(TestNode.TEXT, Body.text("payout"));

        copy.engine().runHousekeeping();
        assertThat(copy.connection().queue("Calls").peek(1)).isEmpty();

        copy.sql("ALTER DATABASE CURRENT SET ENABLE_BROKER").engine().runHousekeeping();
        assertThat(copy.connection().queue("Calls").peek(1)).hasSize(1);
    }

    @Test
    void everyServerFollowsWhatWasSaidToOne() throws Exception {
        TestDatabase moved = copy(original(DatabaseKind.POSTGRESQL, a -> a.send("a", "payout")), "moved");
        activate(server("a", moved));

        server("a", moved).sql("ALTER DATABASE CURRENT SET ENABLE_BROKER");

        eventually(() -> assertThat(payer.paid).containsExactly("payout"));
    }

    @Test
    void anotherNameForTheHostOrLessRightToLookMakesNoCopy() {
        TestDatabase original = original(DatabaseKind.POSTGRESQL, a -> {});
        assertThat(isHeld(server("a", keep(TestDatabase.at(original.url().replace("127.0.0.1", "localhost"))))))
                .isFalse();

        original.execute("UPDATE parley.transport_state SET location = regexp_replace(location, '-?\\d+', 'unknown')");
        assertThat(isHeld(server("a", original))).isFalse();
    }

    @ParameterizedTest
    @OnEachDatabase
    @Proves({"BRK-5", "BRK-3"})
    void aCopyHoldsItsRemoteTrafficUntilItIsToldWhoItIs(DatabaseKind kind) throws Exception {
        TestNode b = node("b").plain();
        FaultyProxy toB = proxyTo(b);
        toB.redirect(() -> 0);
        TestDatabase original =
                keep(kind == DatabaseKind.DERBY ? Derby.onDisk(folder.resolve("original")) : kind.newDatabase());
        UUID handle;
        UUID id;
        try (var platform = new TestPlatform(original);
                var a = new TestNode("a", platform, settings("a"))) {
            handle = a.withService("a")
                    .plain()
                    .route("b", toB.address())
                    .send("b", "pending")
                    .handle();
            id = a.id();
        }
        TestNode moved = server("a", copy(original, "moved"));
        TestNode copy = server("a", copy(original, "copy"));
        toB.redirect(b::port);
        for (TestNode node : List.of(moved, copy)) {
            awaitStatus(node.connection().dialog(handle), 9772);
            node.send("a", "local work goes on");
            assertThat(node.texts(1)).hasSize(1);
        }
        moved.admin().apply("ALTER DATABASE CURRENT SET ENABLE_BROKER");
        awaitStatus(b.route(moved.listening()).send("a", "inbound"), 9772);
        assertThat(b.rows("message")).isZero();

        copy.sql("ALTER DATABASE CURRENT SET NEW_BROKER").send("b", "from the new broker");
        assertThat(b.texts(1)).containsExactly("from the new broker");
        assertThat(copy.id()).isNotEqualTo(id);

        moved.sql("ALTER DATABASE CURRENT SET ENABLE_BROKER");
        assertThat(b.texts(1)).containsExactly("pending");
        assertThat(moved.texts(1)).containsExactly("inbound");
        assertThat(moved.id()).isEqualTo(id);
    }

    private TestDatabase copy(TestDatabase original, String name) throws SQLException {
        if (original.kind() == DatabaseKind.DERBY) {
            Path backup = folder.resolve(name);
            original.execute("CALL SYSCS_UTIL.SYSCS_BACKUP_DATABASE('" + backup + "')");
            return keep(Derby.onDisk(backup.resolve("original")));
        }
        if (original.kind().isMysql()) {
            return restored(original, keep(original.kind().newDatabase()));
        }
        String source = original.url().replaceFirst(".*/(\\w+)\\?.*", "$1");
        String target = source + "_" + name;
        TestDatabase other = keep(DatabaseKind.POSTGRESQL.newDatabase());
        other.execute("CREATE DATABASE " + target + " TEMPLATE " + source);
        keep(() -> other.execute("DROP DATABASE " + target + " WITH (FORCE)"));
        return keep(TestDatabase.at(original.url().replace(source, target)));
    }

    /** A broker that has been prepared and stopped, after which the statements have run on its database. */
    /** As from a dump with the tool's defaults, which has no procedures. */
    private static TestDatabase restored(TestDatabase original, TestDatabase copy) {
        String source = original.column("SELECT DATABASE()").get(0);
        for (String table : original.column(
                "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'")) {
            copy.execute("CREATE TABLE %1$s LIKE %2$s.%1$s".formatted(table, source));
            copy.execute("INSERT INTO %1$s SELECT * FROM %2$s.%1$s".formatted(table, source));
        }
        return copy;
    }

    private TestDatabase original(DatabaseKind kind, Consumer<TestNode> preparation, String... statements) {
        TestDatabase database =
                keep(kind == DatabaseKind.DERBY ? Derby.onDisk(folder.resolve("original")) : kind.newDatabase());
        try (var platform = new TestPlatform(database);
                var a = new TestNode("a", platform, settings("a"))) {
            preparation.accept(a.withService("a"));
        }
        // On a connection that is closed again, since PostgreSQL copies no database that is in use.
        try (TestDatabase own = TestDatabase.at(database.url())) {
            List.of(statements).forEach(own::execute);
        }
        return database;
    }

    private Readers activate(TestNode node) {
        return node.engine().activate(ReaderSettings.of("Q"), Program.of(payer));
    }

    private static boolean isHeld(TestNode node) {
        return node.engine().diagnoser().broker().stream()
                .anyMatch(finding -> finding.code() == Diagnosis.Code.DATABASE_COPIED);
    }
}
