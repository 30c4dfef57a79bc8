package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.runner.remote.LiveRuns;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.runner.session.SessionState;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a script receives for a reader in another process is consumed only once that has it. */
class LiveRunsTest extends ScriptedBroker {
    private static final String RECEIVE = "RECEIVE message_type_name FROM ShopQueue";
    private static final String IN_A_TRANSACTION = "DECLARE @type sysname BEGIN TRAN"
            + " RECEIVE @type = message_type_name FROM ShopQueue SELECT @type COMMIT";

    private final LiveRuns runs = new LiveRuns(Duration.ofMinutes(1));

    @BeforeEach
    void send() {
        run(SHOP + ASK);
    }

    @ParameterizedTest
    @ValueSource(strings = {RECEIVE, IN_A_TRANSACTION})
    void theReceiptIsAskedForAfterTheRowsAndCommits(String script) {
        List<String> lines = new ArrayList<>();

        LiveRuns.End end = runLive(runs, script, line -> {
            lines.add(
                    line.item() != null
                            ? line.item().table().rows().get(0).get(0).text()
                            : "receipt");
            Optional.ofNullable(line.receipt()).ifPresent(runs::confirm);
        });

        assertThat(end.errors()).isEmpty();
        assertThat(lines).containsExactly("Request", "receipt");
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {RECEIVE, IN_A_TRANSACTION, "BEGIN TRY " + RECEIVE + " END TRY BEGIN CATCH END CATCH"})
    void aReaderThatHasGoneLeavesTheMessage(String script) {
        LiveRuns.End end = runLive(runs, script + " CREATE QUEUE Later", line -> {
            if (line.item() == null && line.receipt() == null) {
                throw new IOException("Broken pipe");
            }
        });

        assertThat(end.errors()).singleElement().asString().contains("has gone", "rolled back");
        assertThat(run("SELECT COUNT(*), OBJECT_ID('Later') FROM ShopQueue")).containsExactly("1|null");
    }

    @Test
    void aReceiptThatComesTooLateIsRefused() {
        var impatient = new LiveRuns(Duration.ZERO);
        List<UUID> receipts = new ArrayList<>();

        LiveRuns.End end = runLive(
                impatient, RECEIVE, line -> Optional.ofNullable(line.receipt()).ifPresent(receipts::add));

        assertThat(end.errors()).singleElement().asString().contains("No receipt");
        assertThatThrownBy(() -> impatient.confirm(receipts.get(0))).hasMessageContaining("stay in their queues");
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {RECEIVE, IN_A_TRANSACTION})
    void aTranscriptCannotCarryReceivedMessages(String script) {
        assertThat(Transcript.ofRun(engine.scripts(), OfflineCatalog.read(script))
                        .errors())
                .singleElement()
                .asString()
                .contains("run/live");

        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("1");
    }

    @Test
    void aSessionGoesOnInTheNextRun() {
        SessionState session = runLive(runs, "SET NOEXEC ON", line -> {}).session();

        runs.run(engine.scripts(), OfflineCatalog.read("CREATE QUEUE Later"), session, line -> {});

        assertThat(engine.scripts().export()).doesNotContain("Later");
    }

    private static LiveRuns.End runLive(LiveRuns runs, String script, LiveRuns.Wire wire) {
        return runs.run(engine.scripts(), OfflineCatalog.read(script), SessionState.NEW, wire);
    }
}
