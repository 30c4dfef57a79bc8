package io.parley.engine.activation;

import io.parley.FailedMessage;
import io.parley.engine.dialog.Notifications;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.dialog.receive.Expiry;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.Leases;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.BackOff;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Log;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.EventNotification.Event;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.failures.FailureTable;
import io.parley.engine.store.failures.FailureTable.Call;
import io.parley.engine.store.failures.FailureTable.Failing;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Counts a message's failed attempts, and does what the queue's POISON_MESSAGE_HANDLING says. */
final class Attempts {
    static final String SERVER_ENDED = "The server ended while it handled this message, as when it runs out of memory.";

    static final String LEASE_RAN_OUT =
            "The lease ran out before the call's result was committed: its server has ended,"
                    + " or could not reach the database. The call may have done its work.";

    private static final String LEASED = "A leased handler was called";

    private static final String UNFINISHED =
            "This attempt was recorded before it began, and has not finished: either it"
                    + " is still running, or the server ended while it handled this message.";

    /** Covers the moment between recording a call and locking the message for it. */
    private static final Duration LEAST_HOLD = Duration.ofSeconds(2);

    private static final double JITTER = 0.2;

    /**
     * A message whose delivery was rolled back, or is recorded ahead. Its arrival order tells it from a later one at the
     * same place.
     *
     * @param lease the caller's lease on it, if it has one
     */
    record Suspect(
            UUID handle, long place, long arrival, @Nullable Ahead lease) {
        static Suspect of(Receiving.Ready ready) {
            return new Suspect(
                    ready.side().handle(),
                    ready.message().place(),
                    ready.message().arrival(),
                    null);
        }

        Suspect under(@Nullable Ahead held) {
            return new Suspect(handle, place, arrival, held);
        }

        /** Locks its group and reads it, unless someone has received or leased it since. */
        Optional<Receiving.Ready> lock(Operation op) {
            return op.sides()
                    .lock(handle)
                    .filter(side -> !side.hasEnded())
                    // The delivery may have passed over some, and its rollback has brought them back.
                    .flatMap(side -> Expiry.clearFront(op, op.messages().inbox(side, 1), 1))
                    .flatMap(inbox -> inbox.at(place)
                            .filter(message -> message.arrival() == arrival && isOwn(op, message))
                            .map(message -> new Receiving.Ready(inbox, message)));
        }

        private boolean isOwn(Operation op, StoredMessage message) {
            return lease == null
                    ? !Leases.isRunning(op, handle, message)
                    : Leases.on(op, handle, message)
                            .map(row -> row.failure().reason())
                            .equals(Optional.of(lease.reason));
        }
    }

    /**
     * A call that has been recorded before it is made, and what the record was until then.
     *
     * @param reason what the record says now. No two leases have the same
     */
    record Ahead(Call call, long at, String reason, StoredMessage.Attempts attempts, Optional<Failing> failing) {}

    private final Operation op;
    private final Receiving.Ready ready;
    private final StoredSide side;
    private final StoredMessage message;
    private final Queue queue;
    private final boolean inAscii;
    private final FailureTable failures;
    private final UUID id;

    private Attempts(Operation op, Receiving.Ready ready, Queue queue, boolean inAscii) {
        this.op = op;
        this.ready = ready;
        this.side = ready.side();
        this.message = ready.message();
        this.queue = queue;
        this.inAscii = inAscii;
        this.failures = op.storage().failures();
        this.id = Handles.messageId(side.handle(), message.envelope().sequence());
    }

    /**
     * Ends the caller's lease, if it has one, so that it can record how the call ended. With {@code inAscii}, other
     * characters of an error's text are recorded as escapes.
     */
    static Optional<Attempts> lock(Operation op, Suspect suspect, boolean inAscii) {
        Ahead lease = suspect.lease;
        return suspect.lock(op)
                .flatMap(ready -> lease == null ? Optional.of(ready) : endLease(op, ready, lease))
                .flatMap(ready -> op.queueOf(ready.side()).map(queue -> new Attempts(op, ready, queue, inAscii)));
    }

    /** For a message that the caller has claimed. */
    static Attempts of(Operation op, Receiving.Ready claimed, Queue queue) {
        return new Attempts(op, claimed, queue, false);
    }

    /** Takes the attempt back, and leaves only the trace that a call was made. */
    private static Optional<Receiving.Ready> endLease(Operation op, Receiving.Ready ready, Ahead lease) {
        UUID handle = ready.side().handle();
        long place = ready.message().place();
        FailureTable failures = op.storage().failures();
        Optional<Failing> earlier = lease.failing.filter(failing -> failing.unfinished() == null);
        earlier.ifPresentOrElse(failures::put, () -> failures.delete(handle, place));
        Inboxes.setAttempts(
                op, ready, new StoredMessage.Attempts(lease.attempts.failed(), op.now(), earlier.isPresent()));
        return Leases.lock(op, handle, place);
    }

    /** Why the call that was recorded last has no end on record. */
    static String whyUnfinished(Optional<Failing> record) {
        return record.filter(failing -> failing.unfinished() == Call.LEASED).isPresent() ? LEASE_RAN_OUT : SERVER_ENDED;
    }

    /** Holds the dialog without counting an attempt. */
    void postpone(Duration delay) {
        StoredMessage.Attempts earlier = message.attempts();
        hold(new StoredMessage.Attempts(earlier.failed(), BrokerClock.after(op.now(), delay), earlier.recorded()));
    }

    /**
     * Counts the attempt. Returns true if it was the last, and the caller's {@code @OnFailure} is to have the message.
     *
     * @param backOff whether the dialog waits before the next attempt
     */
    boolean charge(RollbackCause rollbackCause, boolean backOff, boolean hasOnFailure) {
        int attempts = nextAttempt();
        boolean last = rollbackCause.kind() == RollbackCause.Kind.PERMANENT || isLast(attempts);
        report(attempts, rollbackCause.text());
        if (last && !hasOnFailure) {
            giveUp(attempts, rollbackCause.text());
            return false;
        }
        long heldUntil = backOff ? BrokerClock.after(op.now(), delay(queue.poison(), attempts)) : 0;
        keep(FailedMessage.State.RETRYING, failure(attempts, rollbackCause.text()), null, attempts, heldUntil);
        return last;
    }

    /**
     * Counts the call in which a server ended, if there was one, and records the next before it is made. Empty if there
     * is none to make: the message has had its last, or another server has just recorded one.
     *
     * @param lease how long the lease lasts, if the message's handler is a leased one
     */
    Optional<Ahead> recordNextCall(boolean hasOnFailure, Optional<Duration> lease) {
        if (message.attempts().heldUntil() > op.now()) {
            return Optional.empty();
        }
        Failing earlier = failing().filter(found -> found.unfinished() != null).orElse(null);
        if (earlier == null) {
            return Optional.of(recordHandlerCall(lease));
        }
        int attempts = message.attempts().failed();
        var ended = ErrorText.plain(whyUnfinished(Optional.of(earlier)));
        if (earlier.unfinished() == Call.ON_FAILURE) {
            Failure last = earlier.failure();
            giveUp(new ErrorText(last.cause(), "Its last attempt failed.", last.reason(), last.stackTrace())
                    .then(ended));
            return Optional.empty();
        }
        report(attempts, ended);
        if (isLast(attempts) && !hasOnFailure) {
            giveUp(ended);
            return Optional.empty();
        }
        return Optional.of(isLast(attempts) ? recordAhead(Call.ON_FAILURE) : recordHandlerCall(lease));
    }

    private Ahead recordHandlerCall(Optional<Duration> lease) {
        return lease.map(this::recordLease).orElseGet(() -> recordAhead(Call.HANDLER));
    }

    private Ahead recordLease(Duration length) {
        Failure record = leaseRecord(nextAttempt(), op.now());
        var ahead = new Ahead(Call.LEASED, op.now(), record.reason(), message.attempts(), failing());
        keep(FailedMessage.State.RETRYING, record, Call.LEASED, nextAttempt(), BrokerClock.after(op.now(), length));
        return ahead;
    }

    /** The record of a lease on a message that comes in order, and has had no attempt. */
    static Failing firstLease(StoredSide side, long place, long now) {
        UUID id = Handles.messageId(side.handle(), place);
        return new Failing(
                side.handle(),
                place,
                side.queueId(),
                id,
                FailedMessage.State.RETRYING,
                Call.LEASED,
                leaseRecord(1, now));
    }

    private static Failure leaseRecord(int attempt, long now) {
        String reason = LEASED + ", and may have done its work (lease " + UUID.randomUUID() + ").";
        return new Failure(attempt, now, LEASED, reason, "");
    }

    /** Records a call as failed before it is made. The dialog is held, so that only the caller makes it. */
    Ahead recordAhead(Call call) {
        Optional<Failing> earlier = failing();
        int attempts = call == Call.HANDLER ? nextAttempt() : message.attempts().failed();
        Failure failure = earlier.map(Failing::failure)
                .filter(last -> call == Call.ON_FAILURE)
                .map(last -> new Failure(attempts, op.now(), last.cause(), last.reason(), last.stackTrace()))
                .orElseGet(() -> new Failure(attempts, op.now(), UNFINISHED, ""));
        Duration hold = Collections.max(List.of(LEAST_HOLD, delay(queue.poison(), attempts)));
        keep(FailedMessage.State.RETRYING, failure, call, attempts, BrokerClock.after(op.now(), hold));
        Trace.ACTIVATION.emit("Crash Suspect", side.conversationId(), queue.name(), id);
        return new Ahead(call, op.now(), failure.reason(), message.attempts(), earlier);
    }

    /** Undoes {@link #recordAhead}, unless someone has recorded something since. */
    void takeBack(Ahead ahead) {
        boolean unchanged = failing()
                .filter(now -> now.unfinished() == ahead.call && now.failure().failedAt() == ahead.at)
                .isPresent();
        if (unchanged) {
            ahead.failing.ifPresentOrElse(failures::put, () -> failures.delete(side.handle(), message.place()));
            hold(ahead.attempts);
        }
    }

    /** The poison action, for a message whose last attempt has been counted. */
    void giveUp(ErrorText why) {
        giveUp(message.attempts().failed(), why);
    }

    private void giveUp(int attempts, ErrorText why) {
        PoisonHandling poison = queue.poison();
        Failure failure = failure(attempts, why);
        switch (poison.enabled() ? poison.action() : PoisonHandling.Action.PARK) {
            case DISABLE_QUEUE -> disableQueue(failure);
            case PARK -> {
                keep(FailedMessage.State.PARKED, failure, null, attempts, StoredMessage.Attempts.UNTIL_RELEASED);
                onCommit(() -> Log.MESSAGE_PARKED.log(id, queue.name(), side.handle()));
                raise(Event.BROKER_MESSAGE_FAILED, id, "PARKED", failure);
            }
            case DEAD_LETTER -> {
                UUID letter = DeadLetters.unread(op, side, message.envelope(), failure);
                Receiving.skip(op, ready);
                String service = op.serviceName(side);
                onCommit(() -> Log.DEAD_LETTERS.log(1, service, side.conversationId(), why.summary()));
                raise(Event.BROKER_MESSAGE_FAILED, letter, "DEAD_LETTER", failure);
            }
        }
    }

    // Whoever turns the queue on again gives the message a fresh set of attempts (PSN-3).
    private void disableQueue(Failure failure) {
        keep(FailedMessage.State.DISABLED_QUEUE, failure, null, 0, 0);
        new Definitions(op.dialogs())
                .change(catalog -> catalog.queue(queue.queueName())
                        .filter(Queue::enabled)
                        .map(current -> catalog.with(current.turnedOff("poison message " + id)))
                        .orElse(catalog));
        onCommit(() -> Log.QUEUE_DISABLED.log(queue.name(), id));
        if (queue.enabled()) {
            Trace.QUEUE_DISABLED.emit("Poison Message", side.conversationId(), queue.name(), id);
            raise(Event.BROKER_QUEUE_DISABLED, id, "DISABLED_QUEUE", failure);
        }
    }

    private int nextAttempt() {
        return (int) Math.min(Integer.MAX_VALUE, message.attempts().failed() + 1L);
    }

    private boolean isLast(int attempt) {
        return queue.poison().enabled() && attempt >= queue.poison().maxAttempts();
    }

    private Optional<Failing> failing() {
        return message.attempts().recorded() ? failures.find(side.handle(), message.place()) : Optional.empty();
    }

    private Failure failure(int attempts, ErrorText why) {
        var failure = new Failure(attempts, op.now(), why.cause(), why.reason(), why.stackTrace());
        return inAscii ? failure.inAscii() : failure;
    }

    private void report(int attempt, ErrorText why) {
        op.transaction().count(Counter.ATTEMPTS_FAILED, 1);
        onCommit(op.meters().queue(side.queueId()).failed::increment);
        onCommit(() -> Log.ATTEMPT_FAILED.log(
                attempt, message.payload().type(), queue.name(), side.handle(), why.summary(), id));
    }

    private void keep(
            FailedMessage.State state, Failure failure, @Nullable Call unfinished, int attempts, long heldUntil) {
        if (message.attempts().recorded()) {
            failures.delete(side.handle(), message.place());
        }
        failures.insert(new Failing(side.handle(), message.place(), side.queueId(), id, state, unfinished, failure));
        hold(new StoredMessage.Attempts(attempts, heldUntil, true));
    }

    private void hold(StoredMessage.Attempts attempts) {
        Inboxes.setAttempts(op, ready, attempts);
    }

    private void raise(Event event, UUID messageId, String state, Failure failure) {
        Map<String, String> details = new LinkedHashMap<>();
        details.put("MessageId", messageId.toString());
        details.put("MessageState", state);
        details.put("MessageType", message.payload().type());
        details.put("ConversationHandle", side.handle().toString());
        details.put("Attempts", Integer.toString(failure.attempts()));
        details.put("Reason", failure.reason());
        Notifications.raise(op, queue, event, details);
    }

    private void onCommit(Runnable action) {
        op.transaction().completionActions().onCommit(action);
    }

    private static Duration delay(PoisonHandling poison, int attempts) {
        long millis = new BackOff(poison.retryDelay(), poison.maxRetryDelay()).millis(attempts - 1);
        return Duration.ofMillis(
                Math.round(millis * (1 - ThreadLocalRandom.current().nextDouble(JITTER))));
    }
}
