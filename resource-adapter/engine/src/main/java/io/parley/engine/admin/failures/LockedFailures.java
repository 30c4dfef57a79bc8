package io.parley.engine.admin.failures;

import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.dialog.receive.Redelivery;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.failures.FailureTable.Failing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The failures that one transaction acts on. Each is locked, or has been taken from its table. */
final class LockedFailures {
    private final Operation op;
    private final List<Failing> failing = new ArrayList<>();
    private final List<DeadLetter> letters = new ArrayList<>();

    /**
     * @param meant whether a message is still meant, by its latest failure
     * @param gone hears of each that is no longer there. All are looked for before any is taken
     */
    LockedFailures(Operation op, Collection<UUID> ids, Predicate<Failure> meant, Consumer<UUID> gone) {
        this.op = op;
        var failures = op.storage().failures();
        var deadLetters = op.storage().deadLetters();
        List<DeadLetter> seen = new ArrayList<>();
        for (UUID id : new LinkedHashSet<>(ids)) {
            Optional<Failing> locked = failures.find(id)
                    .flatMap(found -> op.sides().lock(found.handle()).flatMap(side -> failures.find(id)));
            locked.ifPresentOrElse(
                    failing::add, () -> deadLetters.find(id).ifPresentOrElse(seen::add, () -> gone.accept(id)));
        }
        failing.removeIf(one -> !meant.test(one.failure()));
        seen.removeIf(letter -> !meant.test(letter.failure()));
        for (DeadLetter letter : seen) {
            if (deadLetters.delete(letter.id())) {
                letters.add(letter);
            } else {
                gone.accept(letter.id());
            }
        }
    }

    int size() {
        return failing.size() + letters.size();
    }

    /** Whether no dead letter that is chosen has been retried and set aside again since it was read. */
    boolean hasFailedAt(long time) {
        return letters.stream().allMatch(letter -> letter.failure().failedAt() == time);
    }

    /** Gives the one message that is chosen another payload. The caller takes over the old body. */
    void replace(Payload payload) {
        failing.forEach(one -> op.messages().replace(one.handle(), one.place(), payload));
        letters.replaceAll(letter -> new DeadLetter(
                letter.id(),
                letter.address(),
                letter.failure(),
                new Envelope(letter.envelope().sequence(), letter.envelope().enqueuedAt(), payload)));
    }

    void retry() {
        forEachFailing(ready -> {
            op.storage()
                    .failures()
                    .delete(ready.side().handle(), ready.message().place());
            Inboxes.setAttempts(op, ready, StoredMessage.Attempts.AFRESH);
        });
        letters.stream()
                .collect(Collectors.groupingBy(
                        letter -> letter.address().handle(), LinkedHashMap::new, Collectors.toList()))
                .values()
                .forEach(ofOneDialog -> Redelivery.retry(op, ofOneDialog));
    }

    void discard() {
        forEachFailing(ready -> {
            Bodies.release(op, ready.message().payload());
            Receiving.skip(op, ready);
        });
        letters.forEach(letter -> Bodies.release(op, letter.envelope().payload()));
    }

    private void forEachFailing(Consumer<Receiving.Ready> action) {
        for (Failing one : failing) {
            op.sides().lock(one.handle()).ifPresent(side -> {
                Inbox inbox = op.messages().inbox(side, 1);
                inbox.at(one.place()).ifPresent(message -> action.accept(new Receiving.Ready(inbox, message)));
                op.queueOf(side).filter(queue -> isOffBecauseOf(queue, one)).ifPresent(this::turnOn);
            });
        }
    }

    private static boolean isOffBecauseOf(Queue queue, Failing failing) {
        String reason = queue.disabledReason();
        return reason != null && reason.contains(failing.id().toString());
    }

    private void turnOn(Queue queue) {
        new Definitions(op.dialogs())
                .change(catalog -> catalog.queue(queue.queueName())
                        .map(off -> catalog.with(off.turnedOn()))
                        .orElse(catalog));
    }
}
