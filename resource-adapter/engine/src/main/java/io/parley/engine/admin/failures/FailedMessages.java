package io.parley.engine.admin.failures;

import io.parley.BrokerException;
import io.parley.FailedMessage;
import io.parley.FailedMessage.State;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.receive.DeadLetters;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.store.failures.FailureTable.Failing;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the messages that are failing in their queues, and dead letters. It locks nothing. */
public record FailedMessages(Dialogs dialogs) {
    public List<FailedMessage> oldest(@Nullable String queueName, int max) {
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
            List<DeadLetter> dead = queue == null
                    ? letters.oldest(max)
                    : letters.oldest(op.catalog().nameOf(queue), max);
            return Stream.<FailedMessage>concat(
                            failing.stream().flatMap(one -> view(op, one).stream()),
                            dead.stream().map(letter -> view(op, letter)))
                    .sorted(Comparator.comparing(FailedMessage::failedAt))
                    .limit(max)
                    .toList();
        });
    }

    public Optional<FailedMessage> find(UUID id) {
        return dialogs.call(op -> find(op, id).map(FailedMessage.class::cast));
    }

    static Optional<FailedMessageView> find(Operation op, UUID id) {
        return op.storage()
                .failures()
                .find(id)
                .flatMap(failing -> view(op, failing))
                .or(() -> op.storage().deadLetters().find(id).map(letter -> view(op, letter)));
    }

    /** A message that turned its queue off is tried again once that is on. */
    static State present(State recorded, Optional<Queue> queue) {
        return recorded == State.DISABLED_QUEUE && queue.filter(Queue::enabled).isPresent() ? State.RETRYING : recorded;
    }

    private static Optional<FailedMessageView> view(Operation op, Failing failing) {
        return op.sides()
                .find(failing.handle())
                .flatMap(side -> op.storage()
                        .queueContents()
                        .find(failing.handle(), failing.place())
                        .map(message -> new FailedMessageView(
                                op.dialogs(),
                                failing.id(),
                                present(failing.state(), op.catalog().find(side.queueId(), Queue.class)),
                                DeadLetters.address(op, side),
                                failing.failure(),
                                message.envelope())));
    }

    private static FailedMessageView view(Operation op, DeadLetter letter) {
        return new FailedMessageView(
                op.dialogs(), letter.id(), State.DEAD_LETTER, letter.address(), letter.failure(), letter.envelope());
    }
}
