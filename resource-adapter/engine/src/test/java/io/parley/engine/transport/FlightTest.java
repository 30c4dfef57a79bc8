package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** When a packet counts as lost. The first retry is after 2,000 ms. */
class FlightTest {
    private static final DialogPosition END = new DialogPosition(1, 0);

    private final PeerProgress progress = new PeerProgress();
    private final PeerConnection connection = new Open();

    @Test
    void aPacketBehindOthersIsNotLostWhileThoseAreBeingAcknowledged() {
        Flight first = sent(connection, 100);
        Flight second = sent(connection, 100);
        Flight last = sent(connection, 200);
        Flight elsewhere = sent(new Open(), 200);
        first.acknowledge(END, 1900);
        second.acknowledge(END, 3800);

        assertThat(elsewhere.isOverdue(2200)).isTrue();
        assertThat(last.isOverdue(5799)).isFalse();
        assertThat(last.isOverdue(5800)).isTrue();
    }

    @Test
    void aPacketThatWasOvertakenIsLostHoweverBusyItsConnection() {
        Flight lost = sent(connection, 100);
        sent(connection, 200).acknowledge(END, 2000);

        assertThat(lost.isOverdue(2099)).isFalse();
        assertThat(lost.isOverdue(2100)).isTrue();
    }

    private Flight sent(PeerConnection on, long now) {
        var flight = new Flight(UUID.randomUUID(), 5, NetworkSettings.DEFAULT, progress);
        flight.rewindIfLost(on, now);
        flight.sent(END, now);
        return flight;
    }

    private static final class Open implements PeerConnection {
        @Override
        public void send(Packet packet) {}

        @Override
        public boolean hasRoom() {
            return true;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void consumed(Packet packet) {}

        @Override
        public String peer() {
            return "a peer";
        }
    }
}
