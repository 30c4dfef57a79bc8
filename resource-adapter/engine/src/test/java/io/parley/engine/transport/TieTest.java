package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.transport.wire.Wire.Packet;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** A dialog's messages reach one broker, whatever happens to the routes. */
@ParameterizedClass
@OnEachDatabase
class TieTest extends Network {
    @Parameter
    DatabaseKind kind;

    private TestNode a;
    private TestNode east;
    private TestNode west;
    private FaultyProxy toEast;

    @BeforeEach
    void connect() throws IOException {
        a = node("a", kind).plain();
        east = server("east", spare(kind)).withService("s").plain();
        west = server("west", spare(kind)).withService("s").plain();
        toEast = proxyTo(east);
        loseAcknowledgements(toEast);
    }

    @Test
    void aRouteThatChangesBeforeTheFirstAcknowledgementDeliversNothingTwice() {
        UUID handle = storedInTheEast(a.route("s", toEast.address()));

        a.sql("ALTER ROUTE to_s WITH ADDRESS = '%s'", west.address());
        a.close();
        a.start();

        awaitStatus(a.connection().dialog(handle), 9795);
        a.sql("ALTER ROUTE to_s WITH ADDRESS = '%s'", east.address());
        assertDeliveredOnce();
    }

    @Test
    void aRouteThatExpiresDoesNotHandTheDialogToAnotherBrokersRoute() {
        String route = "CREATE ROUTE %s WITH SERVICE_NAME = 's', BROKER_INSTANCE = '%s', LIFETIME = %s, ADDRESS = '%s'";
        UUID handle = storedInTheEast(a.sql(route, "east", east.id(), 600, toEast.address()));
        a.sql(route, "west", west.id(), 6000, west.address());

        a.engine().clock().advance(Duration.ofSeconds(601));

        awaitStatus(a.connection().dialog(handle), 9750);
        a.sql("ALTER ROUTE east WITH LIFETIME = 600, ADDRESS = '%s'", east.address());
        assertDeliveredOnce();
    }

    @Test
    void norDoesAForwardersRouteOrAnAddressThatComesToLeadElsewhere() {
        TestNode middle = node("middle")
                .plain()
                .sql("ALTER ENDPOINT E FOR SERVICE_BROKER (MESSAGE_FORWARDING = ENABLED)")
                .route("s", toEast.address());
        UUID handle = storedInTheEast(a.route("s", middle.address()));

        toEast.redirect(west::port);

        awaitStatus(a.connection().dialog(handle), 9795);
        middle.sql("ALTER ROUTE to_s WITH ADDRESS = '%s'", east.address());
        assertDeliveredOnce();
    }

    @Test
    void aWrongRouteCanBeMended() {
        Dialog dialog = a.route("s", node("stranger").plain().address()).send("s", "pay");
        awaitStatus(dialog, 9793);
        a.sql("ALTER ROUTE to_s WITH BROKER_INSTANCE = '%s', ADDRESS = '%s'", UUID.randomUUID(), east.address());
        awaitStatus(dialog, 9795);

        a.sql("ALTER ROUTE to_s WITH BROKER_INSTANCE = '%s'", east.id());

        assertThat(east.texts(1)).containsExactly("pay");
    }

    @Test
    void aDialogThatNoBrokerHasAnsweredCanStillGoToALocalService() {
        toEast.packets(packet -> packet.getReturning() ? List.of() : List.of(packet));
        awaitStatus(a.route("s", toEast.address()).send("s", "pay"), 9753);

        a.sql("CREATE SERVICE s ON QUEUE Q (C); DROP ROUTE to_s");

        assertThat(a.texts(1)).containsExactly("pay");
        assertThat(east.rows("remote_dialog")).isZero();
    }

    @Test
    void aLateCopyOfTheFirstAnswerChangesNothing() {
        var first = new AtomicReference<Packet>();
        toEast.packets(packet -> {
            if (!packet.getReturning()) {
                return List.of(packet);
            }
            first.compareAndSet(null, packet);
            return List.of(first.get(), packet, first.get());
        });
        Dialog dialog = a.route("s", toEast.address()).send("s", "1");
        a.drained();
        TestNode.say(dialog, "2").end();

        assertThat(east.receive(3)).last().extracting(ReceivedMessage::type).isEqualTo(MessageTypes.END_DIALOG);
        a.awaitRows("side", 0);
        assertThat(a.deadLetters()).isEmpty();
    }

    private UUID storedInTheEast(TestNode sender) {
        Dialog dialog = sender.send("s", "pay");
        assertThat(east.texts(1)).containsExactly("pay");
        return dialog.handle();
    }

    private void assertDeliveredOnce() {
        a.drained();
        assertThat(a.deadLetters()).isEmpty();
        assertThat(east.rows("message") + west.rows("message") + west.rows("remote_dialog"))
                .isZero();
    }
}
