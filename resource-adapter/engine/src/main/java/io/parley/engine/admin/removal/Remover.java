package io.parley.engine.admin.removal;

import io.parley.FoundMessage.Place;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Reaper;
import io.parley.engine.dialog.receive.Leases;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Storage;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.browse.MessageScan;
import io.parley.engine.store.browse.MessageScan.Outline;
import io.parley.engine.store.patterns.OutboxTable;
import io.parley.engine.store.patterns.TopicMessageTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Removes messages of one place, in one transaction. It takes that place's lock, and looks at each message again. */
final class Remover {
    private final Operation op;
    private final Place place;
    private final Selection selection;
    private final List<List<Outline>> busy = new ArrayList<>();
    private int removed;
    private int leaving;
    private int leased;

    Remover(Operation op, Place place, Selection selection) {
        this.op = op;
        this.place = place;
        this.selection = selection;
    }

    int removed() {
        return removed;
    }

    /** How many could not be removed, because they may have left for another broker in part. */
    int leaving() {
        return leaving;
    }

    /** How many were left because a leased handler is at work on them, whose result must not be lost. */
    int leased() {
        return leased;
    }

    /** The messages of each side that another transaction holds. */
    List<List<Outline>> busy() {
        return busy;
    }

    /** @param wait whether to wait for a side's group. Give it one side then, or this could deadlock with an application */
    void remove(List<Outline> outlines, boolean wait) {
        op.locks().enter();
        Storage storage = op.storage();
        switch (place) {
            case OUTBOX -> {
                op.locks().lock(OutboxTable.LOCK);
                each(outlines, key -> {
                    storage.outbox().delete(key.number());
                    return true;
                });
            }
            case SCHEDULED -> {
                var table = storage.scheduledMessages();
                Set<UUID> locked = table.lock(
                        outlines.stream().map(outline -> outline.key().id()).toList(), wait);
                var byLocked = outlines.stream()
                        .collect(Collectors.partitioningBy(
                                outline -> locked.contains(outline.key().id())));
                byLocked.getOrDefault(false, List.of()).forEach(outline -> busy.add(List.of(outline)));
                each(byLocked.getOrDefault(true, List.of()), key -> {
                    table.find(key.id()).ifPresent(table::delete);
                    return true;
                });
            }
            case TOPIC_HISTORY, DEFERRED -> {
                op.locks().lock(TopicMessageTable.LOCK);
                Consumer<UUID> delete =
                        place == Place.DEFERRED ? storage.deferredMessages()::delete : storage.topicMessages()::delete;
                each(outlines, key -> {
                    delete.accept(key.id());
                    return true;
                });
            }
            case DEAD_LETTER -> each(outlines, key -> storage.deadLetters().delete(key.id()));
            case AUDIT -> each(outlines, key -> storage.originals().delete(key.id()));
            case TRANSMISSION_QUEUE, QUEUE, RETAINED ->
                outlines.stream()
                        .collect(Collectors.groupingBy(outline -> outline.key().id()))
                        .forEach((handle, ofSide) -> removeOfSide(handle, ofSide, wait));
        }
    }

    private void removeOfSide(UUID handle, List<Outline> outlines, boolean wait) {
        StoredSide side = op.sides().lock(handle, wait).orElse(null);
        if (side == null && !wait) {
            busy.add(outlines);
        } else if (place == Place.QUEUE && (side == null || side.hasEnded())) {
            // They become dead letters in any case, and are met again among those.
            Reaper.tidyNow(op, handle);
        } else if (side != null && place == Place.QUEUE) {
            removeQueued(side, outlines);
        } else if (side != null && place == Place.RETAINED) {
            each(outlines, key -> {
                op.storage()
                        .browsing()
                        .retained(new BrowseTables.Key(handle, key.number()))
                        .ifPresent(op.storage().retained()::delete);
                return true;
            });
        } else if (side != null) {
            each(outlines, key -> withdrawUnsent(side, key.number()));
        }
    }

    /** A message in a queue can turn into a gap, but into no other, so its outline still holds. */
    private void removeQueued(StoredSide side, List<Outline> outlines) {
        List<StoredMessage> meant = outlines.stream()
                .flatMap(
                        outline -> op.messages().at(side.handle(), outline.key().number()).stream())
                .filter(message -> !message.payload().isGap()
                        && selection.includesBody(
                                op.dialogs(), message.payload().body()))
                .toList();
        List<StoredMessage> messages = meant.stream()
                .filter(message -> !Leases.isRunning(op, side.handle(), message))
                .toList();
        leased += meant.size() - messages.size();
        messages.forEach(message -> Bodies.release(op, message.payload()));
        Receiving.withdraw(op, side, messages);
        removed += messages.size();
    }

    private boolean withdrawUnsent(StoredSide side, long sequence) {
        Envelope message = op.storage()
                .browsing()
                .transmission(new BrowseTables.Key(side.handle(), sequence))
                .orElseThrow();
        boolean withdrawn = RemoteSides.withdraw(op, side, message);
        leaving += withdrawn ? 0 : 1;
        return withdrawn;
    }

    /** Offers each that is still there, and still meant, for deletion, and lets go of the bodies of those that went. */
    private void each(List<Outline> outlines, Predicate<MessageScan.Key> delete) {
        for (Outline outline : outlines) {
            LocatedMessage message = new Locator(op, place)
                    .read(outline)
                    .filter(selection::includes)
                    .orElse(null);
            if (message != null && delete.test(outline.key())) {
                Bodies.release(op, message.payload());
                Optional.ofNullable(message.corrected())
                        .ifPresent(body -> Bodies.release(op, message.payload().withBody(body)));
                removed++;
            }
        }
    }
}
