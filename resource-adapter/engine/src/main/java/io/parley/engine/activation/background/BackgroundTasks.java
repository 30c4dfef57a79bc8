package io.parley.engine.activation.background;

import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Notifications;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.dialog.receive.Expiry;
import io.parley.engine.dialog.send.LocalTransmitter;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.PendingWork;
import io.parley.engine.store.Store;
import io.parley.engine.store.messages.QueueFronts;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** The background work that dialogs need. */
public final class BackgroundTasks {
    private static final Duration CLOSED_WALK_REST = Duration.ofSeconds(5);

    private final Dialogs dialogs;
    private final Store store;
    private final Housekeeper housekeeper;
    private final Reaper reaper;
    private final QueueMonitor monitor;

    private BackgroundTasks(Dialogs dialogs, Housekeeper housekeeper) {
        this.dialogs = dialogs;
        this.store = dialogs.store();
        this.housekeeper = housekeeper;
        this.reaper = new Reaper(dialogs);
        this.monitor = new QueueMonitor(dialogs);
    }

    public static void addTo(Housekeeper housekeeper, Dialogs dialogs) {
        var chores = new BackgroundTasks(dialogs, housekeeper);
        var transmitter = new LocalTransmitter(dialogs);
        housekeeper.add("checking that the database is no copy", PendingWork.CHANGE_OF_PLACE, () -> {
            dialogs.copyDetector().look();
            return false;
        });
        housekeeper.add("keeping the time-outs of requests", () -> {
            dialogs.requests().timeOutByHand();
            return false;
        });
        housekeeper.add(
                "delivering held messages",
                PendingWork.TRANSMISSIONS,
                new Walk(transmitter::step, transmitter::rewind, Duration.ZERO));
        housekeeper.add("setting expired messages aside", PendingWork.EXPIRED_MESSAGES, new Expiry(dialogs)::step);
        housekeeper.add("looking for ready queues", PendingWork.MESSAGES, chores::survey);
        housekeeper.add(
                "removing closed dialogs",
                PendingWork.CLOSED_SIDES,
                new Walk(chores.reaper::walkClosed, chores.reaper::rewind, CLOSED_WALK_REST));
        housekeeper.add(
                "forgetting group keys",
                PendingWork.KEPT_GROUP_KEYS,
                new Walk(chores.reaper::walkKeptKeys, chores.reaper::rewindKeys, CLOSED_WALK_REST));
        housekeeper.add("deleting old audit entries", PendingWork.OLD_AUDIT_ENTRIES, dialogs.auditTrail()::deleteOld);
        housekeeper.add("deleting long bodies", PendingWork.RELEASED_BODIES, chores.reaper::deleteBodies);
        housekeeper.add("upkeep of the database", () -> {
            chores.store.maintain();
            return false;
        });
    }

    /** This alone would keep the broker correct. Wake-ups only make it quicker. */
    private boolean survey() {
        Catalog catalog = dialogs.call(Operation::catalog);
        QueueFronts survey = dialogs.call(op -> op.search().survey(op.now()));
        if (survey.nextDue() != StoredMessage.NEVER) {
            housekeeper.wakeAt(survey.nextDue());
        }
        survey.fronts().forEach(store.dispatcher()::polled);
        survey.ready().keySet().forEach(queueId -> store.wakeups().bell(queueId).ring());
        boolean more = reaper.tidy(survey.stale()) > QueueFronts.DEPTH / 2;
        more |= dialogs.requests().endAbandoned(survey.fronts());
        if (survey.ready().containsKey(catalog.id(BuiltIns.NOTIFICATION_QUEUE.key()))) {
            // First, or a broken notification would be raised once more, on a new dialog.
            if (dialogs.call(Notifications::dropOneBroken)) {
                return true;
            }
        }
        if (dialogs.copyDetector().hold().isEmpty()) {
            monitor.check(survey.ready());
        }
        return more;
    }

    /** Goes through a table page by page: all the way after a rewind, and otherwise one page after each rest. */
    private static final class Walk implements Housekeeper.Chore {
        private final BooleanSupplier page;
        private final Runnable restart;
        private final Duration rest;
        private boolean hurrying;
        private long restUntil = System.nanoTime();

        Walk(BooleanSupplier page, Runnable restart, Duration rest) {
            this.page = page;
            this.restart = restart;
            this.rest = rest;
        }

        @Override
        public boolean step() {
            if (hurrying || System.nanoTime() - restUntil >= 0) {
                hurrying &= page.getAsBoolean();
                restUntil = System.nanoTime() + rest.toNanos();
            }
            return hurrying;
        }

        @Override
        public void rewind() {
            restart.run();
            hurrying = true;
        }
    }
}
