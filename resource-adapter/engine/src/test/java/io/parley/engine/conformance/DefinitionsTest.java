package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.QueueStatus;
import io.parley.ReceivedMessage;
import io.parley.engine.Engine;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestPlatform;
import org.junit.jupiter.api.Test;

/** CREATE, ALTER and DROP, and what they do to dialogs. */
class DefinitionsTest extends Conformance {
    @Test
    @Proves("OBJ-1")
    void namesAreLimitedAndUniqueWithinTheirKind() {
        ddl("CREATE MESSAGE TYPE [%1$s]; CREATE QUEUE [%1$s]".formatted("n".repeat(128)));
        ddl("CREATE MESSAGE TYPE [#t]; CREATE QUEUE sales.ServerQueue");

        assertRefused(0, () -> ddl("CREATE MESSAGE TYPE [" + "n".repeat(129) + "]"), "128");
        assertRefused(0, () -> ddl("CREATE MESSAGE TYPE Note"), "Note");
        assertRefused(0, () -> ddl("CREATE QUEUE dbo.serverqueue"));
        assertRefused(0, () -> ddl("CREATE QUEUE [#q]"), "#");
        assertThat(broker().newDialog("Client", "s".repeat(256)).begin().farService())
                .hasSize(256);
        assertRefused(8412, () -> broker().newDialog("Client", "s".repeat(257)).begin());
    }

    @Test
    @Proves("OBJ-1")
    void servicesContractsAndTypesMatchByteForByteButQueuesDoNot() {
        ddl("CREATE QUEUE Lower; CREATE SERVICE server ON QUEUE Lower (Talk)");
        send(broker().newDialog("Client", "server").contract("Talk").begin(), "lower");
        send(broker().newDialog("Client", "Server ").contract("Talk").begin(), "padded");
        send(begin(), "upper");

        assertThat(drain("[dbo].[LOWER]")).containsExactly("lower");
        assertThat(drain("serverqueue")).containsExactly("upper");
        assertRefused(8425, () -> newDialog().contract("talk").begin());
        assertRefused(8428, () -> begin().send(Message.of("note")));
    }

    @Test
    @Proves("OBJ-2")
    void theDefaultContractCarriesAnyBytesBothWays() {
        Dialog client = broker().newDialog("Client", "Server").begin();
        client.send(MessageTypes.DEFAULT, Body.text("<there"));
        ReceivedMessage request = take(SERVER).get(0);
        request.dialog().send(MessageTypes.DEFAULT, Body.text("<back"));

        assertThat(request.contract()).isEqualTo("DEFAULT");
        assertThat(drain(CLIENT)).containsExactly("<back");
        assertRefused(9663, () -> ddl("DROP CONTRACT [DEFAULT]"));
        assertRefused(9663, () -> ddl("ALTER MESSAGE TYPE [DEFAULT] VALIDATION = EMPTY"));
    }

    @Test
    @Proves("OBJ-3")
    void aContractNeedsATypeThatTheInitiatorMaySend() {
        assertRefused(8492, () -> ddl("CREATE CONTRACT Mute (Reply SENT BY TARGET)"), "Mute");
    }

    @Test
    @Proves("OBJ-4")
    void aServiceWithoutContractsAcceptsNoDialogButMayBeginAny() {
        Dialog toClient = broker().newDialog("Server", "Client").begin();

        assertRefused(8408, () -> toClient.send(Message.of(MessageTypes.DEFAULT)), "Client");
        send(open().server(), "reply");
        assertThat(drain(CLIENT)).containsExactly("reply");
    }

    @Test
    @Proves("OBJ-5")
    void whatIsInUseCannotBeDropped() {
        ddl("""
            CREATE CONTRACT Ranked (Note SENT BY ANY);
            CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (CONTRACT_NAME = Ranked, LOCAL_SERVICE_NAME = Client);""");

        assertRefused(0, () -> ddl("DROP MESSAGE TYPE Request"), "Talk");
        assertRefused(0, () -> ddl("DROP CONTRACT Talk"), "Server");
        assertRefused(0, () -> ddl("DROP CONTRACT Ranked"), "Urgent");
        assertRefused(0, () -> ddl("DROP QUEUE ClientQueue"), "Client");
        assertRefused(0, () -> ddl("DROP SERVICE Client"), "Urgent");
        ddl("""
            DROP BROKER PRIORITY Urgent; DROP CONTRACT Ranked; DROP SERVICE Client; DROP SERVICE Server;
            DROP QUEUE ClientQueue; DROP CONTRACT Talk; DROP MESSAGE TYPE Request;""");
        assertThat(admin().queues()).extracting(QueueStatus::name).containsExactly(SERVER);
    }

    @Test
    @Proves("OBJ-6")
    void droppingAServiceRemovesItsMessagesAndFailsItsPeers() {
        Dialog client = send(begin(), "unread");
        ddl("DROP SERVICE Server");
        settle();

        assertThat(queue(SERVER).peek(ALL)).isEmpty();
        assertThat(client.state()).isEqualTo(DialogState.ERROR);
        assertThat(drain(CLIENT)).containsExactly("error -8470");
        client.end();
        assertOnlyDeadLettersAreLeft("unread");
    }

    @Test
    @Proves("OBJ-6")
    void droppingAContractFailsItsDialogs() {
        ddl("CREATE CONTRACT Brief (Note SENT BY ANY)");
        Dialog brief = newDialog().contract("Brief").begin();
        Dialog unrelated = begin();
        ddl("DROP CONTRACT Brief");

        assertThat(drain(CLIENT)).containsExactly("error -8487");
        assertThat(brief.state()).isEqualTo(DialogState.ERROR);
        assertThat(unrelated.state()).isEqualTo(DialogState.STARTED_OUTBOUND);
    }

    @Test
    @Proves("OBJ-7")
    void aServiceTakesItsMessagesToItsNewQueue() {
        Dialog client = send(begin(), "a");
        ddl("CREATE QUEUE Moved; ALTER SERVICE Server ON QUEUE Moved");
        send(client, "b");

        assertThat(drain(SERVER)).isEmpty();
        assertThat(drain("Moved")).containsExactly("a", "b");
    }

    @Test
    @Proves("OBJ-8")
    void aServiceThatDropsAContractFailsOpenDialogsAndRefusesNewOnes() {
        open();
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk)");
        settle();

        assertThat(drain(SERVER)).containsExactly("error -8468");
        assertThat(drain(CLIENT)).containsExactly("error -8469");
        assertRefused(8408, () -> send(begin(), "refused"));
        ddl("ALTER SERVICE Server (ADD CONTRACT Talk)");
        send(begin(), "accepted");
        assertThat(drain(SERVER)).containsExactly("accepted");
    }

    @Test
    @Proves("OBJ-9")
    void alterKeepsTheOptionsThatItOmits() {
        ddl("""
            CREATE BROKER PRIORITY P FOR CONVERSATION SET (LOCAL_SERVICE_NAME = Server, PRIORITY_LEVEL = 2);
            ALTER BROKER PRIORITY P FOR CONVERSATION SET (PRIORITY_LEVEL = 9);
            ALTER QUEUE ServerQueue WITH RETENTION = ON;
            ALTER QUEUE ServerQueue WITH STATUS = OFF;
            ALTER QUEUE ServerQueue WITH POISON_MESSAGE_HANDLING (STATUS = OFF);""");
        assertThat(admin().queueStatus(SERVER).enabled()).isFalse();
        ddl("ALTER QUEUE ServerQueue WITH STATUS = ON");
        send(open().server(), "reply");

        assertThat(queue(SERVER).peek(ALL))
                .extracting(ReceivedMessage::priority)
                .containsExactly(9, 9);
        assertThat(take(CLIENT).get(0).priority()).isEqualTo(5);
    }

    @Test
    @Proves("OBJ-10")
    void aQueueCanBeLookedAtWithoutTakingOrLocking() {
        send(begin(), "a", "b");

        assertThat(one.call(() -> labels(queue(SERVER).peek(ALL)))).containsExactly("a", "b");
        assertThat(labels(queue(SERVER).peek(1))).containsExactly("a");
        assertThat(take(other, SERVER)).containsExactly("a", "b");
    }

    @Test
    void definitionsJoinTheTransaction() {
        one.run(() -> ddl("CREATE QUEUE Fleeting; CREATE SERVICE Fleeting ON QUEUE Fleeting (Talk)"));
        one.run(() ->
                send(broker().newDialog("Client", "Fleeting").contract("Talk").begin(), "a"));
        one.rollback();

        assertRefused(0, () -> admin().queueStatus("Fleeting"), "Fleeting");
        assertNothingIsLeft();
    }

    @Test
    void aDropWaitsForATransactionThatIsSendingToTheService() {
        Dialog client = one.call(() -> send(begin(), "in flight"));
        Pending<Void> drop = other.blocked(() -> ddl("DROP SERVICE Server"));
        one.commit();
        drop.result();
        other.commit();
        settle();

        assertThat(drain(CLIENT)).containsExactly("error -8470");
        client.end();
        assertOnlyDeadLettersAreLeft("in flight");
    }

    @Test
    void aSecondServerFollowsTheDefinitionsWithoutBeingTold() {
        assumeTrue(kind.isShared(), "Derby has one server");
        Dialog client = send(begin(), "a");
        try (var host = new TestPlatform(database);
                Engine second = Engine.start(BY_HAND, host.host())) {
            BrokerAdmin elsewhere = second.createConnection().admin();

            elsewhere.execute("ALTER MESSAGE TYPE Note VALIDATION = WELL_FORMED_XML");
            assertRefused(9615, () -> send(client, "not XML"));
            elsewhere.execute("CREATE QUEUE Moved; ALTER SERVICE Server ON QUEUE Moved");
            assertThat(drain("Moved")).containsExactly("a");
            elsewhere.pause("Moved");
            assertRefused(9617, () -> take("Moved"));
            elsewhere.resume("Moved");
            assertThat(take("Moved")).isEmpty();
        }
    }

    @Test
    void applyAddsATypeToAContractInPlace() {
        Talk talk = open();
        admin().apply("CREATE MESSAGE TYPE Extra;"
                + SharedDatabase.DEFINITIONS.replace("Talk (Request", "Talk (Extra SENT BY ANY, Request"));
        talk.client().send("Extra", Body.text("new"));

        assertThat(drain(SERVER)).containsExactly("new");
    }
}
