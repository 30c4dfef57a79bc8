package io.parley.engine.transport;

import io.parley.TransientBrokerException;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.FailureLog;
import io.parley.engine.transport.link.PeerConnection;
import io.parley.engine.transport.wire.Wire.Packet;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/** Works on a share of the remote dialogs: takes what has arrived, then sends, each in one transaction for many. */
final class Lane {
    private static final int MAX_PACKETS = 200;
    private static final int MAX_BYTES = 4 * Pieces.FRAGMENT;

    private record Arrival(PeerConnection from, Packet packet) {}

    private final TransportContext context;
    private final int number;
    private final SerialTask chore;
    private final Flights flights;
    private final FailureLog speaking = new FailureLog("sealing and sending");
    private final ConcurrentLinkedQueue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
    private final ConcurrentLinkedQueue<Consumer<Flights>> news = new ConcurrentLinkedQueue<>();
    private final AtomicReference<List<UUID>> reviews = new AtomicReference<>(List.of());
    private final AtomicBoolean ticked = new AtomicBoolean();
    private final AtomicBoolean roomFreed = new AtomicBoolean();
    private volatile boolean hasFlights;
    private volatile boolean busy;

    Lane(TransportContext context, int number) {
        this.context = context;
        this.number = number;
        this.flights = new Flights(context);
        this.chore = new SerialTask(
                "transport lane " + number, context.store().host().workers(), this::work);
    }

    void arrived(PeerConnection from, Packet packet) {
        arrivals.add(new Arrival(from, packet));
        chore.request();
    }

    void tell(Consumer<Flights> change) {
        news.add(change);
        chore.request();
    }

    void review(List<UUID> handles) {
        reviews.set(handles);
        chore.request();
    }

    void tick() {
        ticked.set(true);
        roomFreed();
    }

    void roomFreed() {
        roomFreed.set(true);
        if (hasFlights || busy || !arrivals.isEmpty() || !news.isEmpty()) {
            chore.request();
        }
    }

    /** Whether flights are queueing for their turn. */
    boolean isBusy() {
        return busy;
    }

    void beginClosing() {
        chore.beginClosing();
    }

    void close() {
        chore.close();
    }

    private void work() {
        busy = true;
        try {
            receive();
        } finally {
            send();
        }
        List<UUID> due = reviews.getAndSet(List.of());
        if (!due.isEmpty()) {
            List<Runnable> sends = new ArrayList<>();
            locked(op -> due.forEach(new IdleDialogReviews(context, op, sends)::review));
            sends.forEach(this::speak);
        }
    }

    private void receive() {
        List<Arrival> batch = new ArrayList<>();
        for (long bytes = 0; batch.size() < MAX_PACKETS && bytes < MAX_BYTES && !arrivals.isEmpty(); ) {
            Arrival next = arrivals.remove();
            batch.add(next);
            bytes += next.packet.getSerializedSize();
        }
        try {
            take(batch);
        } catch (RuntimeException e) {
            if (batch.size() == 1 || e instanceof TransientBrokerException) {
                throw e;
            }
            takeSingly(batch);
        } finally {
            batch.forEach(arrival -> arrival.from.consumed(arrival.packet));
        }
    }

    /** So that one packet that cannot be stored does not hold up those that come with it. */
    private void takeSingly(List<Arrival> batch) {
        RuntimeException first = null;
        for (Arrival arrival : batch) {
            try {
                take(List.of(arrival));
            } catch (TransientBrokerException e) {
                throw e;
            } catch (RuntimeException e) {
                first = first == null ? e : first;
            }
        }
        if (first != null) {
            throw first;
        }
    }

    private void take(List<Arrival> batch) {
        if (!batch.isEmpty()) {
            List<Consumer<Flights>> afterCommit = new ArrayList<>();
            locked(op -> batch.forEach(
                    arrival -> new Inbound(context, op, arrival.from, arrival.packet, afterCommit).take()));
            afterCommit.forEach(step -> speak(() -> step.accept(flights)));
        }
    }

    private void send() {
        try {
            for (var change = news.poll(); change != null; change = news.poll()) {
                change.accept(flights);
            }
            if (roomFreed.getAndSet(false)) {
                flights.resumeStalled();
            }
            // Acknowledgements that have yet to be read are not overdue.
            if (arrivals.size() < MAX_PACKETS && ticked.getAndSet(false)) {
                flights.wakeOverdue();
            }
            if (flights.hasDue()) {
                List<Runnable> sends = new ArrayList<>();
                locked(op -> {
                    var outbound = new Outbound(context, op);
                    flights.serve(outbound::takesMore, outbound::attend);
                    sends.addAll(outbound.sends());
                });
                sends.forEach(this::speak);
            }
        } catch (RuntimeException e) {
            flights.clear();
            throw e;
        } finally {
            hasFlights = !flights.isEmpty();
            busy = flights.hasDue();
            if (busy || !arrivals.isEmpty()) {
                chore.request();
            }
        }
    }

    private void locked(Consumer<Operation> step) {
        // The time is read once the lock is held, since that may take a while.
        context.dialogs().run(waiting -> {
            waiting.storage().transportState().pinPlansToIndexes();
            RemoteSides.lockLane(waiting, number);
            context.dialogs().run(step);
        });
    }

    /** What fails here is as good as lost on the way. */
    private void speak(Runnable step) {
        try {
            step.run();
        } catch (RuntimeException e) {
            speaking.failed(e);
        }
    }
}
