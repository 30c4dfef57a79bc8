package io.parley.engine.conformance;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.engine.Engine;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Local messages that cannot be delivered yet, and the broker's identity. */
class TransmissionTest extends Conformance {
    @Test
    @Proves({"OBJ-11", "SND-3", "SND-7"})
    void messagesForAQueueThatIsOffWaitAndThenArriveInOrder() {
        Dialog client = begin();
        assertThat(client.transmissionStatus()).isEmpty();
        send(client, "a");
        ddl("ALTER QUEUE ServerQueue WITH STATUS = OFF");
        send(client, "b", "c");
        settle();

        assertThat(labels(queue(SERVER).peek(ALL))).containsExactly("a");
        assertThat(client.transmissionStatus()).contains(SERVER);
        assertRefused(9617, () -> take(SERVER));
        restart();
        ddl("ALTER QUEUE ServerQueue WITH STATUS = ON");
        send(again(client), "d");
        settle();
        assertThat(drain(SERVER)).containsExactly("a", "b", "c", "d");
        assertThat(again(client).transmissionStatus()).isEmpty();
        assertThat(broker().dialog(UUID.randomUUID()).transmissionStatus()).isEmpty();
    }

    @Test
    @Proves({"SND-3", "SND-7"})
    void messagesForAServiceThatDoesNotExistWaitForIt() {
        Dialog client =
                send(broker().newDialog("Client", "Later").contract("Talk").begin(), "a", "b");
        settle();
        assertThat(client.transmissionStatus()).contains("Later");

        ddl("CREATE SERVICE Later ON QUEUE ServerQueue (Talk)");
        settle();
        assertThat(drain(SERVER)).containsExactly("a", "b");
    }

    @Test
    @Proves("RCV-4")
    void aSendThatRacesWithTheDrainCannotOvertake() {
        admin().pause(SERVER);
        Dialog client = send(begin(), "a");
        one.run(() -> send(client, "b"));
        admin().resume(SERVER);
        one.run(() -> send(client, "c"));
        settle();
        one.commit();
        send(client, "d");
        var received = new ArrayList<>(drain(SERVER));
        settle();
        received.addAll(drain(SERVER));

        assertThat(received).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aLongBacklogDrainsByItselfOnceTheCauseIsGone() {
        restart(BY_HAND.withHousekeeping(true));
        admin().pause(SERVER);
        List<String> texts = IntStream.range(0, 1200).mapToObj(String::valueOf).toList();
        begin().sendAll(texts.stream().map(Conformance::note).toList());
        admin().resume(SERVER);

        eventually(() -> assertThat(admin().queueStatus(SERVER).depth()).isEqualTo(texts.size()));
        var received = new ArrayList<String>();
        eventually(() -> {
            received.addAll(drain(SERVER));
            assertThat(received).isEqualTo(texts);
        });
    }

    @Test
    @Proves("BRK-1")
    void eachNewDatabaseHasABrokerIdOfItsOwnAndIsEnabled() {
        try (TestDatabase second = kind.newDatabase();
                var host = new TestPlatform(second);
                Engine fresh = Engine.start(BY_HAND, host.host())) {
            assertThat(fresh.definitions().current().broker().id()).isNotEqualTo(brokerId());
            assertThat(fresh.definitions().current().broker().enabled()).isTrue();
        }
    }

    @Test
    @Proves({"BRK-2", "SND-3"})
    void aDisabledBrokerKeepsItsIdAndDialogsAndHoldsWhatIsSent() {
        UUID id = brokerId();
        Talk talk = open();
        ddl("ALTER DATABASE CURRENT SET DISABLE_BROKER");
        send(talk.client(), "there");
        send(talk.server(), "back");
        restart();
        settle();

        assertThat(drain(SERVER)).isEmpty();
        assertThat(drain(CLIENT)).isEmpty();
        assertThat(again(talk.client()).transmissionStatus()).containsIgnoringCase("disabled");
        ddl("ALTER DATABASE CURRENT SET ENABLE_BROKER");
        settle();
        assertThat(drain(SERVER)).containsExactly("there");
        assertThat(drain(CLIENT)).containsExactly("back");
        assertThat(brokerId()).isEqualTo(id);
    }

    @Test
    @Proves("BRK-3")
    void aNewBrokerHasANewIdAndNoDialogs() {
        UUID old = brokerId();
        Talk talk = open();
        talk.server().setTimer(ofHours(1));
        ddl("ALTER DATABASE CURRENT SET DISABLE_BROKER; ALTER DATABASE CURRENT SET NEW_BROKER");
        advance(ofHours(2));

        assertThat(brokerId()).isNotEqualTo(old);
        assertRefused(8426, () -> send(talk.client(), "gone"));
        assertNothingIsLeft();
        send(newDialog().brokerInstance(old).begin(), "stale");
        send(newDialog().brokerInstance(brokerId()).begin(), "current");
        settle();
        assertThat(drain(SERVER)).containsExactly("current");
    }

    @Test
    @Proves("BRK-4")
    void erroringAllConversationsKeepsTheIdAndEnablesTheBroker() {
        UUID id = brokerId();
        Talk talk = open();
        ddl("ALTER DATABASE CURRENT SET DISABLE_BROKER; ALTER DATABASE CURRENT SET ERROR_BROKER_CONVERSATIONS");
        settle();

        assertThat(brokerId()).isEqualTo(id);
        assertThat(drain(CLIENT)).containsExactly("error -9719");
        assertThat(drain(SERVER)).containsExactly("error -9719");
        talk.client().end();
        talk.server().end();
        assertNothingIsLeft();
        send(begin(), "enabled");
        assertThat(drain(SERVER)).containsExactly("enabled");
    }

    private UUID brokerId() {
        return engine.definitions().current().broker().id();
    }
}
