package io.parley.engine.admin.removal;

import io.parley.BrokerException;
import io.parley.FoundMessage;
import io.parley.FoundMessage.Place;
import io.parley.MessageSelector;
import io.parley.engine.dialog.AuditTrail;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.dialog.receive.Expiry;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.browse.MessageScan;
import io.parley.engine.store.browse.MessageScan.Outline;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Finds, purges and erases messages, a page at a time. */
public final class Removals {
    private final Dialogs dialogs;

    public Removals(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    public List<FoundMessage> find(MessageSelector selector, int max) {
        requirePositive(max);
        Selection selection = selection(selector, false);
        List<FoundMessage> found = new ArrayList<>();
        walk(selection, false, (place, page) -> {
            found.addAll(dialogs.call(op -> page.stream()
                    .flatMap(outline -> new Locator(op, place).read(outline).stream())
                    .filter(selection::includes)
                    .limit(max - found.size())
                    .toList()));
            return found.size() < max;
        });
        return List.copyOf(found);
    }

    public long purge(String name, boolean dryRun, LongConsumer progress) {
        Queue queue = dialogs.call(op -> op.queue(name));
        if (BuiltIns.isFixed(queue.key())) {
            throw new BrokerException(
                    9663, "Queue " + queue.name() + " is built in, and only the broker may empty it.");
        }
        int queueId = dialogs.call(op -> op.catalog().id(queue.key()));
        Selection selection = Selection.ofQueue(queueId);
        if (dryRun) {
            return count(selection, progress);
        }
        var run = new Run(selection, "purge queue " + queue.name(), progress);
        run.removeAll();
        removeBrokersOwn(queueId);
        return run.finish();
    }

    public long erase(MessageSelector selector, boolean dryRun, LongConsumer progress) {
        Selection selection = selection(selector, !dryRun);
        if (dryRun) {
            return count(selection, progress);
        }
        var run = new Run(selection, "erase " + selector, progress);
        run.removeAll();
        return run.finish();
    }

    /** The message that an entry of the audit has kept. */
    public Optional<FoundMessage> original(UUID entry) {
        return dialogs.call(op -> op.storage()
                .messageScan()
                .original(entry)
                .flatMap(new Locator(op, Place.AUDIT)::read)
                .map(FoundMessage.class::cast));
    }

    private Selection selection(@Nullable MessageSelector selector, boolean toRemove) {
        if (selector == null) {
            throw new BrokerException("The selector is null; give one, such as MessageSelector.key(...).");
        }
        return dialogs.call(op -> Selection.of(op, selector, toRemove));
    }

    private long count(Selection selection, LongConsumer progress) {
        var count = new AtomicLong();
        walk(selection, false, (place, page) -> {
            progress.accept(
                    count.addAndGet(byText(selection, place, page, false).size()));
            return true;
        });
        return count.get();
    }

    /** @param inDoubt whether to keep one that cannot be read just now, as on Derby while a handler has it */
    private List<Outline> byText(Selection selection, Place place, List<Outline> page, boolean inDoubt) {
        return selection.text() == null
                ? page
                : dialogs.call(op -> page.stream()
                        .filter(outline -> new Locator(op, place)
                                .read(outline)
                                .map(selection::includes)
                                .orElse(inDoubt))
                        .toList());
    }

    /** Gives the step what may be meant of each page, for as long as it returns true. */
    private void walk(Selection selection, boolean committed, BiPredicate<Place, List<Outline>> step) {
        for (Place place : selection.places()) {
            for (List<Outline> page = page(place, MessageScan.Key.START, committed);
                    !page.isEmpty();
                    page = next(place, page, committed)) {
                if (!step.test(
                        place,
                        page.stream()
                                .filter(outline -> selection.mayInclude(place, outline))
                                .toList())) {
                    return;
                }
            }
        }
    }

    private List<Outline> next(Place place, List<Outline> page, boolean committed) {
        return page(place, page.get(page.size() - 1).key(), committed);
    }

    private List<Outline> page(Place place, MessageScan.Key after, boolean committed) {
        return dialogs.call(op -> op.storage().messageScan().after(place, after, committed));
    }

    /** The timers that have fired, and the signals, which end their dialogs as they would with no handler. */
    private void removeBrokersOwn(int queueId) {
        for (List<Outline> page = page(Place.QUEUE, MessageScan.Key.START, false);
                !page.isEmpty();
                page = next(Place.QUEUE, page, false)) {
            List<UUID> handles = page.stream()
                    .filter(outline -> outline.queueId() == queueId && Payload.isReserved(outline.type()))
                    .map(outline -> outline.key().id())
                    .toList();
            dialogs.run(op -> handles.forEach(handle -> op.sides()
                    .tryLock(handle)
                    .filter(side -> !side.hasEnded())
                    .flatMap(side -> Expiry.clearFront(op, op.messages().inbox(side, 1), 1))
                    .ifPresent(inbox -> op.kind(inbox.side()).ready(op, inbox, Inbox.ErrorOrder.LAST, 1).stream()
                            .filter(message -> message.payload().isSystem())
                            .forEach(message -> Receiving.skip(op, new Receiving.Ready(inbox, message))))));
        }
    }

    private static void requirePositive(int max) {
        if (max < 1) {
            throw new BrokerException("At most " + max + " were asked for; ask for 1 or more.");
        }
    }

    /** One purge or erasure. */
    private final class Run {
        private final Selection selection;
        private final LongConsumer progress;
        private final AuditTrail.Entry entry;
        private long removed;
        private long leaving;
        private long leased;

        Run(Selection selection, String action, LongConsumer progress) {
            this.selection = selection;
            this.progress = progress;
            this.entry = dialogs.auditTrail().entry(action).begin();
        }

        void removeAll() {
            walk(selection, true, (place, page) -> {
                List<Outline> meant = byText(selection, place, page, true);
                if (!meant.isEmpty()) {
                    remove(place, meant, false).forEach(ofBusySide -> remove(place, ofBusySide, true));
                }
                progress.accept(removed);
                return true;
            });
        }

        long finish() {
            if (!dialogs.store().transactions().exists()) {
                // Long bodies would otherwise stay until a server's background work comes to them.
                var reaper = new Reaper(dialogs);
                boolean more = true;
                while (more) {
                    more = reaper.deleteBodies();
                }
            }
            if (leaving > 0) {
                throw new BrokerException(
                        removed + " message(s) were erased. " + leaving + " more are long ones that another"
                                + " broker may have in part, and cannot be taken back; let them arrive, and erase them there.");
            }
            if (leased > 0) {
                throw new BrokerException(
                        removed + " message(s) were removed. " + leased
                                + " more are with leased handlers just now, and were left; run this again when those calls have ended.");
            }
            entry.finish(removed);
            return removed;
        }

        private List<List<Outline>> remove(Place place, List<Outline> outlines, boolean wait) {
            Remover done = dialogs.call(op -> {
                var remover = new Remover(op, place, selection);
                remover.remove(outlines, wait);
                entry.add(op, remover.removed());
                return remover;
            });
            removed += done.removed();
            leaving += done.leaving();
            leased += done.leased();
            return done.busy();
        }
    }
}
