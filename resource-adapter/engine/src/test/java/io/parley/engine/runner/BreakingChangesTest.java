package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.ScriptChanges;
import io.parley.engine.admin.ScriptedBroker;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change of definitions is refused for what it would break, and for nothing else. */
class BreakingChangesTest extends ScriptedBroker {
    private static final String WITH_SPARE =
            SHOP.replace("(Request SENT", "(Spare SENT BY INITIATOR, Request SENT") + "CREATE MESSAGE TYPE Spare\n";
    private static final String WITHOUT_SPARE = SHOP + "DROP MESSAGE TYPE Spare";

    @BeforeEach
    void define() {
        admin().apply(WITH_SPARE);
        admin().discard(admin().failures(99).stream().map(FailedMessage::id).toList());
    }

    @Test
    void aTypeCanGoWhileAChannelCarriesOthers() {
        post("Request");

        assertThat(admin().apply(WITHOUT_SPARE)).contains("ALTER CONTRACT Asking", "DROP MESSAGE TYPE Spare");

        post("Request");
        assertThat(run("RECEIVE message_type_name FROM ShopQueue")).containsExactly("Request", "Request");
    }

    @Test
    void aPlanNamesTheLossesThatOnlyForceMakes() {
        post("Spare");

        ScriptChanges plan = admin().plan(WITHOUT_SPARE);

        assertThat(plan.changes()).contains("DROP MESSAGE TYPE Spare");
        assertThat(plan.losses()).singleElement().asString().contains("1 queued message(s)");
        assertThat(admin().export()).contains("Spare");
        assertThat(admin().applyWithForce(WITHOUT_SPARE)).isEqualTo(plan);
        assertThat(admin().export()).doesNotContain("Spare");
        assertThat(admin().audit(1).get(0).action()).startsWith("apply with force");
    }

    @Test
    void aTypeStaysWhileOneOfItsMessagesWaitsAnywhere() {
        post("Spare");
        assertRefused(WITHOUT_SPARE, "would break 1 queued message(s).");
        run("RECEIVE * FROM ShopQueue");

        admin().pause("ShopQueue");
        post("Spare");
        assertRefused(WITHOUT_SPARE, "would break 1 queued message(s).");
        admin().resume("ShopQueue");
        engine.runHousekeeping();
        run("RECEIVE * FROM ShopQueue");

        platform.database()
                .execute("INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type)"
                        + " VALUES ('Client', 'Shop', 'Asking', 'Spare')");
        assertRefused(WITHOUT_SPARE, "would break 1 queued message(s).");
        engine.runHousekeeping();
        run("RECEIVE * FROM ShopQueue");

        assertThat(admin().apply(WITHOUT_SPARE)).isNotEmpty();
    }

    @Test
    void aDialogCountsOnlyWhileTheTypeCouldStillBeSentOnIt() {
        run(ASK);
        assertRefused(WITHOUT_SPARE, "would break 1 open dialog(s).");

        run("DECLARE @h UNIQUEIDENTIFIER SELECT @h = conversation_handle FROM sys.conversation_endpoints"
                + " WHERE is_initiator = 1 END CONVERSATION @h");

        assertThat(admin().apply(WITHOUT_SPARE)).isNotEmpty();
        assertThat(run("RECEIVE TOP (1) message_type_name FROM ShopQueue")).containsExactly("Request");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP SERVICE Shop",
                "ALTER SERVICE Shop (DROP CONTRACT Asking)",
                "ALTER SERVICE Shop (DROP CONTRACT Asking) DROP CONTRACT Asking"
            })
    void aChannelHoldsUpADropOnlyWhileItHasMessages(String drop) {
        post("Request");
        assertRefused(drop, "would break 1 queued message(s).");
        run("RECEIVE * FROM ShopQueue");
        admin().pause("ShopQueue");
        post("Request");
        assertRefused(drop, "would break 1 queued message(s).");
        admin().resume("ShopQueue");
        engine.runHousekeeping();
        run("RECEIVE * FROM ShopQueue");

        assertThat(admin().apply(drop)).isNotEmpty();

        assertLeavesNothing();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DROP SERVICE Client",
                "ALTER SERVICE Shop (DROP CONTRACT Asking)",
                "ALTER SERVICE Shop (DROP CONTRACT Asking) DROP CONTRACT Asking"
            })
    void aRowOfTheOutboxHoldsUpADropThatWouldMakeItADeadLetter(String drop) {
        platform.database()
                .execute("INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type)"
                        + " VALUES ('Client', 'Shop', 'Asking', 'Request')");
        assertRefused(drop, "would break 1 queued message(s).");

        engine.runHousekeeping();
        assertThat(run("RECEIVE message_type_name FROM ShopQueue")).containsExactly("Request");
        assertThat(admin().apply(drop)).isNotEmpty();
    }

    @Test
    void aServiceKeepsItsContractWhileAFirstMessageWaitsForItsQueue() {
        String drop = "ALTER SERVICE Shop (DROP CONTRACT Asking)";
        admin().pause("ShopQueue");
        post("Request");
        assertRefused(drop, "would break 1 queued message(s).");

        admin().resume("ShopQueue");
        engine.runHousekeeping();
        assertThat(run("RECEIVE message_type_name FROM ShopQueue")).containsExactly("Request");
        assertThat(admin().apply(drop)).isNotEmpty();
    }

    @Test
    void aChannelsSenderCanGoBeforeItsMessagesHaveBeenRead() {
        post("Request");

        assertThat(admin().apply("DROP SERVICE Client")).isNotEmpty();

        assertThat(run("RECEIVE message_type_name FROM ShopQueue")).containsExactly("Request");
        assertLeavesNothing();
    }

    private static void assertLeavesNothing() {
        engine.runHousekeeping();
        assertThat(run("RECEIVE * FROM ShopQueue")).isEmpty();
        engine.clock().advance(Duration.ofMinutes(2));
        engine.runHousekeeping();
        assertThat(admin().failures(9)).isEmpty();
        assertThat(run("SELECT COUNT(*) FROM sys.conversation_endpoints")).containsExactly("0");
    }

    private static void assertRefused(String script, String damage) {
        assertThatThrownBy(() -> admin().apply(script)).hasMessageContaining(damage);
    }

    private static void post(String type) {
        engine.createConnection()
                .channel("Client", "Shop", "Asking")
                .send(Message.of(type, Body.text("tea")).withKey("table 1"));
    }
}
