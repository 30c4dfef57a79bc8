package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.testing.Unchecked;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;

class ApplyTest extends ScriptedBroker {
    private static final String DROPS = """
            IF EXISTS (SELECT * FROM sys.services WHERE name = N'Shop') DROP SERVICE Shop
            IF EXISTS (SELECT * FROM sys.services WHERE name = N'Client') DROP SERVICE Client
            IF OBJECT_ID(N'[dbo].[ShopQueue]', 'SQ') IS NOT NULL DROP QUEUE ShopQueue
            IF EXISTS (SELECT 1 FROM sys.service_contracts WHERE name = 'Asking') BEGIN DROP CONTRACT Asking END
            BEGIN TRY DROP MESSAGE TYPE Request END TRY BEGIN CATCH END CATCH
            GO
            """;

    @Test
    void aSecondRunChangesNothing() {
        assertThat(admin().apply(SHOP)).hasSize(7).contains("CREATE QUEUE ShopQueue");
        long version = engine.definitions().current().version();
        assertThat(admin().apply(SHOP)).isEmpty();
        assertThat(engine.definitions().current().version()).isEqualTo(version);
    }

    @Test
    void dropAndCreateCostsNoMessage() {
        admin().apply(DROPS + SHOP);
        run(ASK + "GRANT RECEIVE ON ShopQueue TO clerk");
        assertThat(admin().apply(DROPS + SHOP + "ALTER QUEUE ShopQueue WITH RETENTION = ON"))
                .containsExactly("ALTER QUEUE ShopQueue");
        assertThat(run("RECEIVE CAST(message_body AS NVARCHAR(MAX)) FROM ShopQueue"))
                .containsExactly("tea");
        assertThat(engine.scripts().export()).contains("GRANT RECEIVE");
    }

    @Test
    void oneWrongStatementChangesNothing() {
        assertThatThrownBy(() -> admin().apply(SHOP + "CREATE SERVICE Other ON QUEUE ShopQeue"))
                .hasMessageContaining("script:8:1")
                .hasMessageContaining("Did you mean 'ShopQueue'");
        assertThat(engine.scripts().export()).isEmpty();
    }

    @Test
    void aDestructiveChangeIsRefusedWithCountsUnlessForced() {
        admin().apply(SHOP);
        run(ASK + "GO 3");
        List<Script> drop =
                List.of(ScriptReader.read(ScriptSource.of("drop.sql", "DROP SERVICE Shop"), SqlcmdVariables.none()));
        assertThatThrownBy(() -> engine.scripts().apply(drop, Scripts.Mode.SAFE))
                .hasMessageContainingAll("3 open dialog", "3 queued message", "--force");
        assertThat(engine.scripts().apply(drop, Scripts.Mode.DRY_RUN).losses()).hasSize(1);
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("3");
        engine.scripts().apply(drop, Scripts.Mode.FORCE);
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("0");
    }

    @Test
    void aContractInUseMayGainATypeButNotLoseOne() {
        admin().apply(SHOP);
        run(ASK);
        assertThat(admin().apply(SHOP.replace("Reply SENT BY TARGET", "Reply SENT BY ANY, [DEFAULT] SENT BY ANY")))
                .containsExactly("ALTER CONTRACT Asking");
        assertThatThrownBy(() -> admin().apply(SHOP))
                .hasMessageContaining("contract 'Asking' would break 2 open dialog(s)");
    }

    @Test
    void aQueueThatAnOperatorTurnedOffStaysOff() {
        admin().apply(SHOP);
        admin().pause("ShopQueue");
        run("ALTER QUEUE ClientQueue WITH STATUS = OFF");
        assertThat(admin().apply(DROPS + SHOP + "ALTER QUEUE ShopQueue WITH STATUS = ON"))
                .isEmpty();
        assertThat(run("SELECT name FROM sys.service_queues WHERE is_receive_enabled = 0"))
                .containsExactly("ClientQueue", "ShopQueue");
    }

    @Test
    void applyNeverEndsDialogsByNewBroker() {
        admin().apply(SHOP);
        run(ASK);
        assertThat(admin().apply("ALTER DATABASE Shop SET NEW_BROKER WITH ROLLBACK IMMEDIATE\n" + ASK))
                .isEmpty();
        assertThat(run("SELECT COUNT(*) FROM ShopQueue")).containsExactly("1");
    }

    @Test
    void aRestartUndoesNoAlterAndAChangedScriptKeepsWhatOthersAdd() {
        var activation =
                ScriptSource.of("b.sql", "ALTER QUEUE A WITH ACTIVATION (MAX_QUEUE_READERS = 4) CREATE QUEUE B");
        engine.deploy("shop.war", List.of(ScriptSource.of("a.sql", "CREATE QUEUE A"), activation));
        run("ALTER QUEUE A WITH ACTIVATION (MAX_QUEUE_READERS = 9) ALTER QUEUE B WITH RETENTION = ON");
        String query =
                "SELECT name, max_readers, is_retention_enabled FROM sys.service_queues WHERE name IN ('A', 'B')";

        engine.deploy(
                "shop.war", List.of(ScriptSource.of("a.sql", "CREATE  QUEUE A -- only a comment is new"), activation));
        assertThat(run(query)).containsExactly("A|9|0", "B|0|1");

        engine.deploy("shop.war", List.of(ScriptSource.of("a.sql", "CREATE QUEUE A WITH RETENTION = ON"), activation));
        assertThat(run(query)).containsExactly("A|9|1", "B|0|1");
    }

    @Test
    void deploymentFillsVariablesFromSystemPropertiesAndNeverForces() {
        List<ScriptSource> scripts = List.of(ScriptSource.of(
                "META-INF/broker.sql", SHOP + "CREATE ROUTE R WITH ADDRESS = 'TCP://$(apply.test.host):4022'"));
        assertThatThrownBy(() -> engine.deploy("routes.war", scripts))
                .hasMessageContainingAll("META-INF/broker.sql:8:", "$(apply.test.host)");
        System.setProperty("apply.test.host", "localhost");
        try {
            engine.deploy("routes.war", scripts);
        } finally {
            System.clearProperty("apply.test.host");
        }
        assertThat(run("SELECT address FROM sys.routes WHERE name = 'R'\n" + ASK))
                .containsExactly("TCP://localhost:4022");
        assertThatThrownBy(() -> engine.deploy(
                        "routes.war", List.of(ScriptSource.of("META-INF/broker.sql", "DROP SERVICE Shop"))))
                .hasMessageContaining("1 queued message");
    }

    @Test
    void ofTwoThatApplyAtOnceTheSecondWaitsAndFindsNothingToDo() throws Exception {
        var firstHasApplied = new CountDownLatch(1);
        var second = new CompletableFuture<List<String>>();
        var thread = new Thread(() -> second.complete(Unchecked.call(() -> {
            firstHasApplied.await();
            return admin().apply(SHOP);
        })));
        thread.start();
        platform.commit(() -> {
            assertThat(admin().apply(SHOP)).hasSize(7);
            firstHasApplied.countDown();
            Awaitility.await()
                    .until(() ->
                            platform.database().lockWaiters() > 0 || thread.getState() == Thread.State.TIMED_WAITING);
            assertThat(second).isNotDone();
        });
        assertThat(second.get()).isEmpty();
    }
}
