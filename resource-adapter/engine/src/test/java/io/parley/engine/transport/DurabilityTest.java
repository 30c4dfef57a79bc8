package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Dialog;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.PrivatePostgres;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A broker tells another nothing that a crash of its PostgreSQL could undo, even with synchronous_commit off. */
class DurabilityTest extends Network {
    private PrivatePostgres server;
    private TestDatabase hasty;

    @BeforeEach
    void launch() {
        assumeTrue(PostgresCluster.isAvailable() && PrivatePostgres.binaries().isPresent());
        server = PrivatePostgres.launch();
        keep(server::remove);
        try (TestDatabase setup = TestDatabase.at(server.url())) {
            setup.execute("ALTER SYSTEM SET synchronous_commit = off");
            setup.execute("ALTER SYSTEM SET wal_writer_delay = '10s'");
            setup.execute("ALTER SYSTEM SET bgwriter_lru_maxpages = 0");
            setup.execute("SELECT pg_reload_conf()");
        }
        hasty = keep(TestDatabase.at(server.url()));
        eventually(() -> assertThat(hasty.column("SHOW synchronous_commit")).containsExactly("off"));
    }

    @Test
    void whatWasAcknowledgedSurvivesACrash() throws IOException {
        TestNode b = server("b", hasty).withService("b").plain();
        TestNode a = node("a").plain().route(b);
        hasty.execute("CHECKPOINT");

        a.send("b", "pay");
        a.drained();
        server.crash();
        server.restart();

        try (TestDatabase recovered = TestDatabase.at(server.url())) {
            assertThat(recovered.number("SELECT COUNT(*) FROM parley.message")).isOne();
        }
    }

    @Test
    void aRepeatIsAcknowledgedOnlyOnceAllBeforeItIsOnDisk() throws IOException {
        TestNode b = server("b", hasty).withService("b").plain();
        FaultyProxy toB = proxyTo(b);
        loseAcknowledgements(toB);
        TestNode a = node("a").plain().route("b", toB.address());
        a.send("b", "pay");
        b.awaitRows("message", 1);
        a.close();

        String written = writeWithoutWaiting();
        toB.packets(List::of);
        a.start();
        a.drained();

        assertThat(isOnDisk(written)).isTrue();
    }

    @Test
    void aMessageLeavesOnlyOnceItsSendIsOnDisk() throws IOException {
        TestNode b = node("b").plain();
        FaultyProxy toB = proxyTo(b);
        toB.packets(List::of);
        TestNode a = server("a", hasty).withService("a").plain().route("b", toB.address());
        Dialog dialog = a.send("b", "first");
        a.drained();
        loseAcknowledgements(toB);

        TestNode.say(dialog, "pay");
        assertThat(b.texts(2)).containsExactly("first", "pay");
        server.crash();
        server.restart();

        try (TestDatabase recovered = TestDatabase.at(server.url())) {
            assertThat(recovered.column("SELECT sequence_number FROM parley.transmission"))
                    .containsExactly("1");
        }
    }

    @ParameterizedTest
    @CsvSource({"off, on", "local, on", "remote_write, on", "on, on", "remote_apply, remote_apply"})
    void theSettingIsRaisedForThatTransactionAndNeverLowered(String given, String used) {
        hasty.execute("ALTER DATABASE postgres SET synchronous_commit = " + given);
        TestNode b = server("b", hasty).withService("b").plain();
        hasty.execute("CREATE TABLE seen (setting text)");
        hasty.execute("""
                CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql AS
                $$ BEGIN INSERT INTO seen VALUES (current_setting('synchronous_commit')); RETURN NULL; END $$""");
        hasty.execute("""
                CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON parley.message INITIALLY DEFERRED
                FOR EACH ROW EXECUTE FUNCTION note()""");
        TestNode a = node("a").plain().route(b);

        a.send("b", "remote");
        a.drained();
        assertThat(hasty.column("DELETE FROM seen RETURNING setting")).containsOnly(used);

        b.send("b", "local");
        assertThat(hasty.column("SELECT setting FROM seen")).containsOnly(given);
    }

    /** Returns a position in the log that nothing has waited for. */
    private String writeWithoutWaiting() {
        hasty.execute("CREATE TABLE unrelated (n integer)");
        return hasty.column("SELECT pg_current_wal_insert_lsn()").get(0);
    }

    private boolean isOnDisk(String position) {
        return hasty.number("SELECT (pg_current_wal_flush_lsn() >= '" + position + "')::integer") == 1;
    }
}
