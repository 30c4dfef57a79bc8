package io.parley.engine.transport;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Log;
import io.parley.engine.model.Meters;
import io.parley.engine.model.Reason;
import io.parley.engine.model.StoredSide;
import io.parley.engine.security.CipherWarmUp;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.store.Wakeups;
import io.parley.engine.transport.link.Dialer;
import io.parley.engine.transport.link.Link;
import io.parley.engine.transport.link.LinkEvents;
import io.parley.engine.transport.link.LinkPool;
import io.parley.engine.transport.link.PeerConnection;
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
    private final TransportContext context;
    private final List<Lane> lanes;
    private final Forwarder forwarder;
    private final PacketRouter switchboard;
    private final Sweeper sweeper;
    private final ListenerSocket listening;
    private final SerialTask upkeep;
    private final IntConsumer onWakeup = this::wakeup;
    private volatile long lastUpkeep;
    private long renewAt;

    public Transport(Dialogs dialogs) {
        context = new TransportContext(dialogs, new Loopback());
        lanes = IntStream.range(0, RemoteSides.LANES)
                .mapToObj(number -> new Lane(context, number))
                .toList();
        forwarder = new Forwarder(context);
        switchboard = new PacketRouter(context, lanes, forwarder);
        sweeper = new Sweeper(context, lanes);
        listening = new ListenerSocket(context, new Events());
        upkeep = new SerialTask("transport", dialogs.store().host().workers(), this::keepUp);
    }

    /** Unless this engine is only a tool, begins to follow the endpoint's definition. */
    public void start() {
        if (context.settings().enabled()) {
            context.dialogs().remoteSends().listen(this::sent);
            context.store().wakeups().listen(onWakeup);
            poll();
        }
    }

    /** Asks for a round of upkeep on another thread. While the endpoint is listening, that happens by itself. */
    public void poll() {
        if (context.settings().enabled()
                && (context.endpoint().isPresent() || context.links().isPresent())) {
            lastUpkeep = System.nanoTime();
            upkeep.request();
        }
    }

    /** Where this server is listening, if it is. */
    public Optional<InetSocketAddress> address() {
        return context.links().map(LinkPool::address);
    }

    /** What keeps this server from other brokers although the definitions allow it. */
    public Optional<Reason> trouble() {
        return context.failedToListen();
    }

    /** Whether it is this server's turn to send the backlog. */
    public boolean isSender() {
        return context.isSender();
    }

    public List<Link.Status> connections() {
        return context.links().map(LinkPool::connections).orElse(List.of());
    }

    /** How each route's address and mirror stand, of those that this server has tried. */
    public List<Dialer.Status> addresses() {
        return context.links().map(LinkPool::addresses).orElse(List.of());
    }

    public List<ForwardedPacket> forwarding() {
        return forwarder.pending();
    }

    /** How many packets this server has passed on since it started. */
    public long forwardedTotal() {
        return forwarder.total();
    }

    public SecurityAudit audit() {
        return context.security().audit();
    }

    @Override
    public void close() {
        context.store().wakeups().stopListening(onWakeup);
        lanes.forEach(Lane::beginClosing);
        upkeep.close();
        lanes.forEach(Lane::close);
        listening.stop();
        if (context.isSender()) {
            giveUpTurn();
        }
    }

    private void wakeup(int queueId) {
        if (queueId == Wakeups.DEFINITIONS) {
            context.links().ifPresent(LinkPool::reconsider);
            sweeper.hurry();
            poll();
        }
    }

    private void sent(StoredSide side) {
        if (context.links().isPresent()) {
            lanes.get(RemoteSides.lane(side.handle()))
                    .tell(flights -> flights.wake(side.handle(), side.terms().priority()));
        }
    }

    private void keepUp() {
        if (!context.security()
                .certificates()
                .requested(context.store().catalog())
                .isEmpty()) {
            // A tool without the key store has defined them.
            new Definitions(context.dialogs()).change(UnaryOperator.identity());
        }
        try {
            listening.follow(context.endpoint().orElse(null));
        } finally {
            if (context.routes().whyNoNetwork().isEmpty()) {
                takeTurn();
                if (context.isSender()) {
                    sweeper.step();
                }
            }
        }
        warmUpIfBusy();
    }

    private void warmUpIfBusy() {
        Meters meters = context.store().meters();
        if (context.security().keys().isConfigured()
                && meters.total(Counter.TRANSPORT_BYTES_SENT) + meters.total(Counter.TRANSPORT_BYTES_RECEIVED)
                        > BUSY_BYTES) {
            CipherWarmUp.once();
        }
    }

    /** Two servers that both believe it their turn only send some packets twice. */
    private void takeTurn() {
        long now = context.now();
        long term = context.settings().timeout().toMillis();
        if (now >= renewAt) {
            // A server that cannot listen still writes the reason, but leaves the turn to any that can.
            long until = context.links().isPresent() ? now + term : now;
            boolean mine =
                    context.dialogs().call(op -> op.storage().transportState().claimSending(server, now, until));
            if (mine && !context.isSender()) {
                Log.SENDING_TAKEN_OVER.log(context.store().catalog().broker().id());
                sweeper.hurry();
            }
            context.setSender(mine);
            renewAt = mine && until > now ? now + term / 3 : now;
        }
    }

    /** So that another server, or this one after a restart, sends the backlog at once. */
    private void giveUpTurn() {
        context.setSender(false);
        try {
            context.dialogs().run(op -> op.storage().transportState().endSending(server));
        } catch (RuntimeException e) {
            // The datasource has gone first. The turn runs out by itself.
        }
    }

    private final class Events implements LinkEvents {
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
                    >= context.store().settings().pollInterval().toNanos()) {
                poll();
            }
        }
    }

    /** For a dialog that left by a route and whose peer is in this very broker (RTE-7). */
    private final class Loopback implements PeerConnection {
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
