package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.testing.Logged;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A deployment changes only the options whose text has changed. */
class RedeploymentTest extends ScriptedBroker {
    private static final String SCRIPT = SHOP + """
            CREATE QUEUE Payouts WITH RETENTION = ON, ACTIVATION (MAX_QUEUE_READERS = 20)
            CREATE ROUTE Bank WITH SERVICE_NAME = 'Bank', ADDRESS = 'TCP://localhost:1'
            GRANT RECEIVE ON Payouts TO clerk
            ALTER DATABASE CURRENT SET ENABLE_BROKER
            """;
    private static final String OPERATOR = """
            ALTER QUEUE Payouts WITH ACTIVATION (MAX_QUEUE_READERS = 5), POISON_MESSAGE_HANDLING (MAX_RETRY_DELAY = 9)
            ALTER QUEUE ShopQueue WITH ACTIVATION (STATUS = OFF)
            ALTER SERVICE Shop (ADD CONTRACT [DEFAULT])
            ALTER ROUTE Bank WITH ADDRESS = 'TCP://localhost:2'
            ALTER DATABASE CURRENT SET DISABLE_BROKER
            """;
    private static final String WIDER = SCRIPT.replace("Reply SENT BY TARGET", "Reply SENT BY ANY");

    @BeforeEach
    void deployAndOperate() {
        platform.database().execute("DELETE FROM parley.deployed_script");
        forgetOptions();
        deploy(SCRIPT);
        run(OPERATOR);
    }

    @Test
    void aChangedContractUndoesNothingThatAnOperatorDid() {
        run("REVOKE RECEIVE ON Payouts FROM clerk DROP SERVICE Client");

        assertThat(deploy(WIDER)).containsExactly("ALTER CONTRACT Asking");
    }

    @Test
    void ofOneObjectOnlyTheChangedOptionsAreTaken() {
        assertThat(deploy(SCRIPT.replace("RETENTION = ON, ", "")
                        .replace("'Bank', ", "'Bank', LIFETIME = 60, ")
                        .replace("ShopQueue (Asking)", "ShopQueue")))
                .containsExactly(
                        "ALTER SERVICE Shop: CONTRACT Asking from ON to none",
                        "ALTER QUEUE Payouts: RETENTION from ON to OFF",
                        "ALTER ROUTE Bank: LIFETIME from none to 60");
    }

    @Test
    void aChangedOrNewlyWrittenOptionReplacesTheOperators() {
        assertThat(deploy(SCRIPT.replace("= 20)", "= 30), POISON_MESSAGE_HANDLING (RETRY_DELAY = 10)")
                        .replace("CREATE QUEUE ShopQueue", "CREATE QUEUE ShopQueue WITH ACTIVATION (STATUS = ON)")))
                .containsExactly(
                        "ALTER QUEUE ShopQueue: ACTIVATION STATUS from OFF to ON",
                        "ALTER QUEUE Payouts: ACTIVATION MAX_QUEUE_READERS from 5 to 30,"
                                + " POISON_MESSAGE_HANDLING MAX_RETRY_DELAY from 9 to 10,"
                                + " POISON_MESSAGE_HANDLING RETRY_DELAY from 1 to 10");
    }

    @Test
    void whatAnOperatorDroppedComesBackWhenAChangeNeedsIt() {
        run("DROP QUEUE Payouts");

        assertThat(deploy(SCRIPT + "CREATE SERVICE Pay ON QUEUE Payouts"))
                .containsExactlyInAnyOrder("CREATE SERVICE Pay", "CREATE QUEUE Payouts");
    }

    @Test
    void anApplicationUnderANewNameGoesOnFromItsLastScripts() {
        assertThat(deploy("shop-2.war", WIDER)).containsExactly("ALTER CONTRACT Asking");
        assertThat(deploy("shop-3.war", SCRIPT)).containsExactly("ALTER CONTRACT Asking");
    }

    @Test
    void anAlterOfAnotherApplicationsQueueIsMadeOnce() {
        String script = "ALTER QUEUE Payouts WITH ACTIVATION (MAX_QUEUE_READERS = 7)";
        assertThat(deploy("audit.war", script)).hasSize(1);
        run(OPERATOR.lines().findFirst().orElseThrow());

        assertThat(deploy("audit.war", script + " CREATE QUEUE Audit")).containsExactly("CREATE QUEUE Audit");
    }

    @Test
    void everyOptionOfEveryKindFollowsTheScriptWhereNobodyElseHasChangedIt() {
        deploy("all.war", """
                CREATE QUEUE Q WITH STATUS = OFF, RETENTION = ON,
                  ACTIVATION (STATUS = OFF, PROCEDURE_NAME = P, MAX_QUEUE_READERS = 1, EXEC AS OWNER),
                  POISON_MESSAGE_HANDLING (STATUS = OFF, MAX_ATTEMPTS = 2, RETRY_DELAY = 3, MAX_RETRY_DELAY = 4, ACTION = PARK)
                CREATE USER U WITHOUT LOGIN CREATE USER V FOR LOGIN L
                CREATE MESSAGE TYPE T AUTHORIZATION U VALIDATION = EMPTY
                CREATE SERVICE S AUTHORIZATION U ON QUEUE Q (Asking)
                CREATE BROKER PRIORITY P FOR CONVERSATION
                  SET (CONTRACT_NAME = Asking, LOCAL_SERVICE_NAME = S, REMOTE_SERVICE_NAME = 'R', PRIORITY_LEVEL = 9)
                CREATE ROUTE R WITH SERVICE_NAME = 'R', BROKER_INSTANCE = 'b', LIFETIME = 9, ADDRESS = 'TCP://localhost:1',
                  MIRROR_ADDRESS = 'TCP://localhost:2'
                CREATE REMOTE SERVICE BINDING B TO SERVICE 'R' WITH USER = U, ANONYMOUS = ON
                CREATE ENDPOINT E STATE = DISABLED AS TCP (LISTENER_PORT = 5001, LISTENER_IP = (127.0.0.1))
                  FOR SERVICE_BROKER (ENCRYPTION = DISABLED, MESSAGE_FORWARDING = ENABLED, MESSAGE_FORWARD_SIZE = 1)""");
        String plain = """
                CREATE QUEUE Q CREATE USER U WITHOUT LOGIN CREATE USER V WITHOUT LOGIN CREATE MESSAGE TYPE T
                CREATE SERVICE S ON QUEUE Payouts CREATE BROKER PRIORITY P FOR CONVERSATION
                CREATE ROUTE R WITH ADDRESS = 'LOCAL' CREATE REMOTE SERVICE BINDING B TO SERVICE 'Other' WITH USER = V
                CREATE ENDPOINT E AS TCP (LISTENER_PORT = 5002) FOR SERVICE_BROKER""";

        assertThat(deploy("all.war", plain)).hasSize(8);

        assertThat(admin().apply(plain)).isEmpty();
    }

    @Test
    void afterAnUpgradeUnchangedScriptsBecomeTheRecord() {
        forgetOptions();

        assertThat(deploy(SCRIPT)).isEmpty();

        assertThat(deploy(SCRIPT.replace("RETENTION = ON", "RETENTION = OFF")))
                .containsExactly("ALTER QUEUE Payouts: RETENTION from ON to OFF");
    }

    @Test
    void afterAnUpgradeChangedScriptsLeaveWhatMayBeAnOperatorsAndSaySo() {
        forgetOptions();

        try (var log = new Logged()) {
            assertThat(deploy(WIDER.replace("ON QUEUE ClientQueue", "ON QUEUE ClientQueue (Asking) CREATE QUEUE New")))
                    .containsExactly(
                            "ALTER CONTRACT Asking",
                            "ALTER SERVICE Client: CONTRACT Asking from none to ON",
                            "CREATE QUEUE New");
            assertThat(log.of("PRLY0051"))
                    .hasSize(5)
                    .anyMatch(
                            line -> line.contains("'Payouts' differs from the script in ACTIVATION MAX_QUEUE_READERS"));
        }
    }

    @Test
    void afterAnUpgradeAnApplicationUnderANewNameUndoesNothingEither() {
        forgetOptions();

        assertThat(deploy("shop-2.war", WIDER)).containsExactly("ALTER CONTRACT Asking");
    }

    @Test
    void afterAnUpgradeUnchangedScriptsThatNoLongerApplyStillDeploy() {
        deploy("audit.war", "ALTER QUEUE Payouts WITH RETENTION = OFF");
        run("DROP QUEUE Payouts");
        forgetOptions();

        assertThat(deploy("audit.war", "ALTER QUEUE Payouts WITH RETENTION = OFF"))
                .isEmpty();
    }

    /** Leaves what version 1 of the schema knew of deployments. */
    private static void forgetOptions() {
        platform.database().execute("DELETE FROM parley.deployed_options");
    }

    private static List<String> deploy(String script) {
        return deploy("shop.war", script);
    }

    /** Returns the changes that were logged, which are all that were made. */
    private static List<String> deploy(String application, String script) {
        try (var log = new Logged()) {
            String before = engine.scripts().export();
            engine.deploy(application, List.of(ScriptSource.of("broker.sql", script)));
            List<String> changes = log.of("PRLY0054").stream()
                    .map(line -> line.replaceFirst(".*?made this change: ", ""))
                    .toList();
            assertThat(engine.scripts().export().equals(before)).isEqualTo(changes.isEmpty());
            return changes;
        }
    }
}
