package io.parley.engine.transport;

import io.parley.engine.dialog.Definitions;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Log;
import io.parley.engine.model.Meters;
import io.parley.engine.model.Reason;
import io.parley.engine.security.Audit;
import io.parley.engine.security.CipherWarmUp;
import io.parley.engine.store.Wakeups;
import io.parley.engine.transport.link.Dialer;
import io.parley.engine.transport.link.Link;
import io.parley.engine.transport.link.Links;
import io.parley.engine.transport.link.Outlet;
import io.parley.engine.transport.link.Traffic;
import io.parley.engine.transport.wire.Wire.Packet;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** One server's part in dialogs with other brokers. While the broker has no endpoint it has no thread, and runs no SQL. */
public final class Transport implements AutoCloseable {
    /** Until this much has passed, the speed of the cipher does not matter. */
    private static final long BUSY_BYTES = 1024 * 1024;

    private final UUID server = UUID.randomUUID();
    private final Station station;
    private final List<Lane> lanes;
    private final Forwarder forwarder;
    private final Switchboard switchboard;
    private final Sweeper sweeper;
    private final Listening listening;
    private final Chore upkeep;
    private final IntConsumer onWakeup = this::wakeup;
    private volatile long lastUpkeep;
    private long renewAt;

    public Transport(Dialogs dialogs) {
        station = new Station(dialogs, new Loopback());
        lanes = IntStream.range(0, RemoteSides.LANES)
                .mapToObj(number -> new Lane(station, number))
                .toList();
        forwarder = new Forwarder(station);
        switchboard = new Switchboard(station, lanes, forwarder);
        sweeper = new Sweeper(station, lanes);
        listening = new Listening(station, new Events());
        upkeep = new Chore("transport", dialogs.store().platform().workers(), this::keepUp);
    }

    /** Unless this engine is only a tool, begins to follow the endpoint's definition. */
    public void start() {
        if (station.settings().enabled()) {
            station.dialogs().remoteSends().listen(this::sent);
            station.store().wakeups().listen(onWakeup);
            poll();
        }
    }

    /** Asks for a round of upkeep on another thread. While the endpoint is listening, that happens by itself. */
    public void poll() {
        if (station.settings().enabled()
                && (station.listener().isPresent() || station.links().isPresent())) {
            lastUpkeep = System.nanoTime();
            upkeep.request();
        }
    }

    /** Where this server is listening, if it is. */
    public Optional<InetSocketAddress> address() {
        return station.links().map(Links::address);
    }

    /** What keeps this server from other brokers although the definitions allow it. */
    public Optional<Reason> trouble() {
        return station.failedToListen();
    }

    /** Whether it is this server's turn to send the backlog. */
    public boolean isSender() {
        return station.isSender();
    }

    public List<Link.Status> connections() {
        return station.links().map(Links::connections).orElse(List.of());
    }

    /** How each route's address and mirror stand, of those that this server has tried. */
    public List<Dialer.Status> addresses() {
        return station.links().map(Links::addresses).orElse(List.of());
    }

    public List<Forwarded> forwarding() {
        return forwarder.pending();
    }

    /** How many packets this server has passed on since it started. */
    public long forwardedTotal() {
        return forwarder.total();
    }

    public Audit audit() {
        return station.security().audit();
    }

    @Override
    public void close() {
        station.store().wakeups().stopListening(onWakeup);
        lanes.forEach(Lane::beginClosing);
        upkeep.close();
        lanes.forEach(Lane::close);
        listening.stop();
        if (station.isSender()) {
            giveUpTurn();
        }
    }

    private void wakeup(int queueId) {
        if (queueId == Wakeups.DEFINITIONS) {
            station.links().ifPresent(Links::reconsider);
            sweeper.hurry();
            poll();
        }
    }

    private void sent(Endpoint side) {
        if (station.links().isPresent()) {
            lanes.get(RemoteSides.lane(side.handle()))
                    .tell(flights -> flights.wake(side.handle(), side.terms().priority()));
        }
    }

    private void keepUp() {
        if (!station.security()
                .certificates()
                .requested(station.store().catalog())
                .isEmpty()) {
            // A tool without the key store has defined them.
            new Definitions(station.dialogs()).change(UnaryOperator.identity());
        }
        try {
            listening.follow(station.listener().orElse(null));
        } finally {
            if (station.routes().whyNoNetwork().isEmpty()) {
                takeTurn();
                if (station.isSender()) {
                    sweeper.step();
                }
            }
        }
        warmUpIfBusy();
    }

    private void warmUpIfBusy() {
        Meters meters = station.store().meters();
        if (station.security().keys().isConfigured()
                && meters.total(Counter.TRANSPORT_BYTES_SENT) + meters.total(Counter.TRANSPORT_BYTES_RECEIVED)
                        > BUSY_BYTES) {
            CipherWarmUp.once();
        }
    }

    /** Two servers that both believe it their turn only send some packets twice. */
    private void takeTurn() {
        long now = station.now();
        long term = station.settings().timeout().toMillis();
        if (now >= renewAt) {
            // A server that cannot listen still writes the reason, but leaves the turn to any that can.
            long until = station.links().isPresent() ? now + term : now;
            boolean mine =
                    station.dialogs().call(op -> op.storage().transportState().claimSending(server, now, until));
            if (mine && !station.isSender()) {
                Log.SENDING_TAKEN_OVER.log(station.store().catalog().broker().id());
                sweeper.hurry();
            }
            station.setSender(mine);
            renewAt = mine && until > now ? now + term / 3 : now;
        }
    }

    /** So that another server, or this one after a restart, sends the backlog at once. */
    private void giveUpTurn() {
        station.setSender(false);
        try {
            station.dialogs().run(op -> op.storage().transportState().endSending(server));
        } catch (RuntimeException e) {
            // The datasource has gone first. The turn runs out by itself.
        }
    }

    private final class Events implements Traffic {
        @Override
        public void arrived(Link from, Packet packet) {
            switchboard.arrived(from, packet);
        }

        @Override
        public void roomFreed() {
            lanes.forEach(Lane::roomFreed);
        }

        @Override
        public void reachabilityChanged() {
            forwarder.flush();
            lanes.forEach(Lane::tick);
            sweeper.hurry();
            poll();
        }

        @Override
        public void tick() {
            forwarder.flush();
            lanes.forEach(Lane::tick);
            if (System.nanoTime() - lastUpkeep
                    >= station.store().settings().pollInterval().toNanos()) {
                poll();
            }
        }
    }

    /** For a dialog that left by a route and whose peer is in this very broker (RTE-7). */
    private final class Loopback implements Outlet {
        @Override
        public void send(Packet packet) {
            switchboard.arrived(this, packet);
        }

        @Override
        public boolean hasRoom() {
            return true;
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public void consumed(Packet packet) {
            // Each flight's window is all the flow control that is needed.
        }

        @Override
        public String peer() {
            return "this broker";
        }
    }
}
