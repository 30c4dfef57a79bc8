package io.parley.engine.dialog.request;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.ReceivedMessage;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Ending;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.ReceivedMessageView;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.dialog.send.Sending;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.FailureLog;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.ReplyQueues;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Store;
import io.parley.engine.store.Wakeups;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.store.messages.Claim;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Request and reply. The initiator's side receives on this server's {@linkplain ReplyQueues reply queue}, which the broker
 * reads. Its timer stands for the time-out, so that the dialog is ended even if this server is not there any more.
 */
public final class Requests implements AutoCloseable {
    /** A reply is read into memory, since its transaction is over when the application gets it. */
    private static final int MAX_REPLY = 64 << 20;
    /** How long after its time-out a request is left to its own server. */
    private static final long GRACE_MILLIS = 5000;

    private static final int PER_TRANSACTION = 20;

    private final Dialogs dialogs;
    private final Store store;
    private final int queueId;
    private final WaitingRequests waiters;
    private final AtomicInteger unheeded = new AtomicInteger();
    private final FailureLog failureLog = new FailureLog("receiving the replies to requests");

    public Requests(Dialogs dialogs, Store store) {
        this.dialogs = dialogs;
        this.store = store;
        this.queueId = store.dispatcher().replyQueue();
        this.waiters = new WaitingRequests(store);
    }

    public void start() {
        store.wakeups().listen(rung -> {
            if (rung == queueId && unheeded.getAndIncrement() == 0) {
                startReading();
            }
        });
    }

    public CompletionStage<ReceivedMessage> send(Beginning.Request dialog, Message message, Duration timeout) {
        check(dialog, message, timeout);
        return dialogs.call(op -> {
            dialogs.permits().requireBeginning(op, dialog.fromService(), dialog.toService(), dialog.contract());
            StoredSide side = op.transaction().harmlessly(() -> beginAndSend(op, dialog, message));
            long deadline = BrokerClock.after(op.now(), timeout);
            Payload timer = Payload.system(MessageTypes.DIALOG_TIMER, StoredBody.EMPTY, deadline);
            MessageRouter.store(op, side, Inboxes.addOwn(op, side, timer));
            op.transaction()
                    .completionActions()
                    .onRollback(() -> waiters.fail(
                            side.handle(),
                            new BrokerException(
                                    "The transaction of the request did not commit, so no reply will come.")));
            return waiters.add(side.handle(), deadline, timeout);
        });
    }

    /** Where background work is done by hand, this keeps the time-outs. */
    public void timeOutByHand() {
        if (!store.settings().housekeeping()) {
            waiters.timeOutOnThisThread();
        }
    }

    /** Ends the dialogs, among those at the fronts of queues, of requests whose server has gone. Returns whether it did. */
    public boolean endAbandoned(List<Hint> fronts) {
        List<UUID> foreign = fronts.stream()
                .map(Hint::side)
                .filter(side -> ReplyQueues.include(side.queueId()) && side.queueId() != queueId)
                .map(StoredSide::handle)
                .distinct()
                .toList();
        return !foreign.isEmpty()
                && dialogs.call(op -> {
                    List<StoredSide> abandoned = foreign.stream()
                            .filter(handle -> op.storage()
                                    .queueContents()
                                    .timerAfter(handle, op.now() - GRACE_MILLIS)
                                    .isEmpty())
                            .flatMap(handle -> op.sides().tryLock(handle).stream())
                            .filter(side -> !side.hasEnded())
                            .toList();
                    abandoned.forEach(side -> Ending.endIfOpen(op, side.handle()));
                    return !abandoned.isEmpty();
                });
    }

    @Override
    public void close() {
        waiters.failAll(
                new BrokerException("The broker was stopped before a reply came. The request may still be handled;"
                        + " its reply then becomes a dead letter."));
    }

    private static void check(Beginning.Request dialog, Message message, Duration timeout) {
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Beginning.MAX_LIFETIME) > 0) {
            throw new BrokerException(
                    8410,
                    "The request's time-out " + timeout + " is out of range; give more than zero, and at most "
                            + Beginning.MAX_LIFETIME.toSeconds() + " seconds.");
        }
        if (!(dialog.grouping() instanceof Beginning.NewGroup)) {
            throw new BrokerException("A request cannot join a conversation group, since no service program gets its"
                    + " reply; leave out the group, or use begin.");
        }
        if (message.deduplicationId().isPresent()) {
            throw new BrokerException(
                    "A request cannot have a deduplication id, since a repeat would get no reply; put the"
                            + " id in a header, and have the handler look for it.");
        }
    }

    /** A message that is refused leaves no dialog behind. */
    private StoredSide beginAndSend(Operation op, Beginning.Request dialog, Message message) {
        StoredSide side = Beginning.begin(op, dialog, OptionalInt.of(queueId));
        try {
            return Sending.sendLocked(op, List.of(side), List.of(message)).get(0);
        } catch (RuntimeException refused) {
            if (op.transaction().failure().isEmpty()) {
                Ending.cleanUp(op, side);
            }
            throw refused;
        }
    }

    private void startReading() {
        try {
            store.host().workers().run("parley-replies", this::read);
        } catch (RejectedExecutionException e) {
            unheeded.set(0);
            failureLog.failed(e);
        }
    }

    /** After a failure, the next poll starts it again. */
    private void read() {
        try {
            int heard;
            do {
                heard = unheeded.get();
            } while (dialogs.call(this::receiveSome) || !unheeded.compareAndSet(heard, 0));
            failureLog.succeeded();
        } catch (RuntimeException | Error e) {
            unheeded.set(0);
            if (!store.isClosed()) {
                failureLog.failed(e);
            }
        }
    }

    /** Returns whether there may be more. */
    private boolean receiveSome(Operation op) {
        Wakeups.Bell bell = store.wakeups().bell(queueId);
        var request = new Claim.Request(queueId, op.catalog().version(), op.now(), 1);
        for (int i = 0; i < PER_TRANSACTION; i++) {
            long releases = bell.releases();
            Claim claim = op.search().claim(request, Set.of());
            Receiving.ready(op, claim, Inbox.ErrorOrder.LAST, 1).forEach(ready -> answer(op, ready));
            if (claim.outcome() == Claim.Outcome.BUSY) {
                bell.ringOnRelease(releases);
            }
            if (claim.outcome() != Claim.Outcome.CLAIMED) {
                return claim.outcome() == Claim.Outcome.STALE;
            }
        }
        return true;
    }

    /** The waiter is told before the commit. Should that fail, the reply is a dead letter as well, and is not lost. */
    private void answer(Operation op, Receiving.Ready ready) {
        if (tell(op, ready.side(), ready.message())) {
            Receiving.take(op, List.of(ready));
        }
        Ending.endIfOpen(op, ready.side().handle());
    }

    /** Returns whether a waiter has got the message. */
    private boolean tell(Operation op, StoredSide side, StoredMessage message) {
        Payload payload = message.payload();
        UUID handle = side.handle();
        String service = "Service '" + side.terms().farService() + "'";
        Optional<BrokerError> error = ErrorBodies.read(payload);
        if (error.isPresent()) {
            return waiters.fail(
                    handle,
                    new BrokerException(
                            Math.abs(error.get().code()),
                            service + " did not answer the request: "
                                    + error.get().description()));
        }
        if (payload.isTimer()) {
            waiters.timeOut(handle);
        } else if (payload.isSystem()) {
            waiters.fail(handle, new BrokerException(service + " ended the request's dialog without a reply."));
        } else if (payload.body().length() > MAX_REPLY) {
            waiters.fail(
                    handle,
                    new BrokerException(service + " replied with more than " + MAX_REPLY + " bytes, which is now a dead"
                            + " letter; for such replies use begin, and a service program."));
        } else {
            return waiters.includes(handle) && waiters.reply(handle, ReceivedMessageView.detached(op, side, message));
        }
        return false;
    }
}
