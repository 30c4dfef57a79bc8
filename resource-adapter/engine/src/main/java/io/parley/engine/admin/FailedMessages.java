package io.parley.engine.admin;

import io.parley.BrokerException;
import io.parley.FailedMessage;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.DeadLetters;
import io.parley.engine.dialog.Definitions;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Inboxes;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.Receiving;
import io.parley.engine.dialog.Redelivery;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.FailureTable.Failing;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, retries and discards the messages that are failing in their queues, and dead letters. */
final class FailedMessages {
    /** The messages that an operator has named, each locked or taken from its table. */
    private record Chosen(List<Failing> failing, List<DeadLetter> letters) {}

    private final Dialogs dialogs;

    FailedMessages(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    List<FailedMessage> oldest(@Nullable String queueName, int max) {
        if (max < 1) {
            throw new BrokerException("At most " + max + " failures were asked for; ask for 1 or more.");
        }
        return dialogs.call(op -> {
            var failures = op.storage().failures();
            var letters = op.storage().deadLetters();
            Queue queue = queueName == null ? null : op.queue(queueName);
            List<Failing> failing = queue == null
                    ? failures.oldest(max)
                    : failures.oldest(op.catalog().id(queue.key()), max);
            List<DeadLetter> dead = queue == null ? letters.oldest(max) : letters.oldest(queue.name(), max);
            return Stream.concat(
                            failing.stream().flatMap(one -> view(op, one).stream()),
                            dead.stream().map(this::view))
                    .sorted(Comparator.comparing(FailedMessage::failedAt))
                    .limit(max)
                    .toList();
        });
    }

    Optional<FailedMessage> find(UUID id) {
        return dialogs.call(op -> op.storage()
                .failures()
                .find(id)
                .flatMap(failing -> view(op, failing))
                .or(() -> op.storage().deadLetters().find(id).map(this::view)));
    }

    void retry(Collection<UUID> ids) {
        dialogs.run(op -> {
            Chosen chosen = choose(op, ids);
            forEachFailing(op, chosen, ready -> {
                op.storage()
                        .failures()
                        .delete(ready.side().handle(), ready.message().place());
                Inboxes.setAttempts(op, ready, StoredMessage.Attempts.AFRESH);
            });
            chosen.letters.stream()
                    .collect(Collectors.groupingBy(
                            letter -> letter.address().handle(), LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .forEach(ofOneDialog -> Redelivery.retry(op, ofOneDialog));
        });
    }

    void discard(Collection<UUID> ids) {
        dialogs.run(op -> {
            Chosen chosen = choose(op, ids);
            forEachFailing(op, chosen, ready -> {
                Bodies.release(op, ready.message().payload());
                Receiving.skip(op, ready);
            });
            chosen.letters.forEach(
                    letter -> Bodies.release(op, letter.envelope().payload()));
        });
    }

    private static Chosen choose(Operation op, Collection<UUID> ids) {
        var failures = op.storage().failures();
        var letters = op.storage().deadLetters();
        var chosen = new Chosen(new ArrayList<>(), new ArrayList<>());
        for (UUID id : new LinkedHashSet<>(ids)) {
            Optional<Failing> failing = failures.find(id)
                    .flatMap(seen -> op.endpoints().lock(seen.handle()).flatMap(side -> failures.find(id)));
            failing.ifPresentOrElse(
                    chosen.failing::add,
                    () -> chosen.letters.add(letters.find(id).orElseThrow(() -> unknown(id))));
        }
        for (DeadLetter letter : chosen.letters) {
            if (!letters.delete(letter.id())) {
                throw unknown(letter.id());
            }
        }
        return chosen;
    }

    private static void forEachFailing(Operation op, Chosen chosen, Consumer<Receiving.Ready> action) {
        for (Failing failing : chosen.failing) {
            op.endpoints().lock(failing.handle()).ifPresent(side -> {
                Inbox inbox = op.messages().inbox(side, 1);
                inbox.at(failing.place()).ifPresent(message -> action.accept(new Receiving.Ready(inbox, message)));
                op.queueOf(side).filter(queue -> isOffBecauseOf(queue, failing)).ifPresent(queue -> turnOn(op, queue));
            });
        }
    }

    private static boolean isOffBecauseOf(Queue queue, Failing failing) {
        String reason = queue.disabledReason();
        return reason != null && reason.contains(failing.id().toString());
    }

    private static void turnOn(Operation op, Queue queue) {
        new Definitions(op.dialogs())
                .change(catalog -> catalog.queue(queue.queueName())
                        .map(off -> catalog.with(off.turnedOn()))
                        .orElse(catalog));
    }

    private Optional<FailedMessage> view(Operation op, Failing failing) {
        return op.endpoints().find(failing.handle()).flatMap(side -> {
            boolean queueIsOn = op.catalog()
                    .find(side.queueId(), Queue.class)
                    .map(Queue::enabled)
                    .orElse(false);
            FailedMessage.State state = failing.state() == FailedMessage.State.DISABLED_QUEUE && queueIsOn
                    ? FailedMessage.State.RETRYING
                    : failing.state();
            return op.storage()
                    .queueContents()
                    .find(failing.handle(), failing.place())
                    .map(message -> new FailedMessageView(
                            dialogs,
                            failing.id(),
                            state,
                            DeadLetters.address(op, side),
                            failing.failure(),
                            message.envelope()));
        });
    }

    private FailedMessage view(DeadLetter letter) {
        return new FailedMessageView(
                dialogs,
                letter.id(),
                FailedMessage.State.DEAD_LETTER,
                letter.address(),
                letter.failure(),
                letter.envelope());
    }

    private static BrokerException unknown(UUID id) {
        return new BrokerException("There is no failing message or dead letter with the id " + id
                + "; it may have been handled, retried or discarded since. Nothing was changed.");
    }
}
