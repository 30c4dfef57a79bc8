package io.parley.engine.admin;

import io.parley.BrokerException;
import io.parley.QueueStatus;
import io.parley.engine.activation.Activation;
import io.parley.engine.activation.Readers;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.change.Definitions;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Rate;
import io.parley.engine.store.browse.QueueSurvey;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Shows queues, turns them off and on, and limits their rates. */
final class QueueControl {
    private record Status(
            String name,
            boolean enabled,
            Optional<String> disabledReason,
            long depth,
            Optional<Instant> oldestEnqueueTime,
            long parked,
            long deadLetters,
            int readers)
            implements QueueStatus {}

    private final Dialogs dialogs;
    private final Activation activation;

    QueueControl(Dialogs dialogs, Activation activation) {
        this.dialogs = dialogs;
        this.activation = activation;
    }

    List<QueueStatus> all() {
        return dialogs.call(op -> statuses(
                op,
                op.catalog().all(ObjectKind.QUEUE, Queue.class).stream()
                        .filter(queue -> !BuiltIns.isFixed(queue.key()))
                        .sorted(Comparator.comparing(Queue::name, String.CASE_INSENSITIVE_ORDER))
                        .toList()));
    }

    QueueStatus status(String name) {
        return dialogs.call(op -> statuses(op, List.of(op.queue(name))).get(0));
    }

    void pause(String name) {
        change(name, queue -> queue.disabledReason() == null ? queue.turnedOff("paused by an operator") : queue);
    }

    void resume(String name) {
        change(name, Queue::turnedOn);
    }

    /** @param rate null for no limit */
    void limit(String name, @Nullable Rate rate) {
        change(name, queue -> {
            if (BuiltIns.isFixed(queue.key())) {
                throw new BrokerException("The queue '" + queue.name() + "' is built in, and can have no rate limit.");
            }
            return queue.withMaxRate(rate);
        });
    }

    private void change(String name, UnaryOperator<Queue> change) {
        new Definitions(dialogs)
                .change(catalog -> catalog.with(
                        change.apply(catalog.queue(name).orElseThrow(() -> CallErrors.unknownQueue(name, catalog)))));
    }

    private List<QueueStatus> statuses(Operation op, List<Queue> queues) {
        Map<Integer, QueueSurvey.Depth> depths = op.storage().queues().depths(op.now());
        Map<Integer, Long> parked = op.storage().queues().parked();
        Map<String, Long> deadLetters = op.storage().deadLetters().counts();
        Catalog catalog = op.catalog();
        return queues.stream()
                .<QueueStatus>map(queue -> {
                    QueueSurvey.Depth depth = depths.getOrDefault(catalog.id(queue.key()), QueueSurvey.Depth.EMPTY);
                    return new Status(
                            catalog.nameOf(queue),
                            queue.enabled(),
                            queue.enabled()
                                    ? Optional.empty()
                                    : Optional.of(Objects.requireNonNullElse(queue.disabledReason(), "STATUS = OFF")),
                            depth.messages(),
                            depth.messages() == 0
                                    ? Optional.empty()
                                    : Optional.of(Instant.ofEpochMilli(depth.oldestEnqueuedAt())),
                            parked.getOrDefault(catalog.id(queue.key()), 0L),
                            deadLetters.getOrDefault(catalog.nameOf(queue), 0L),
                            activation.readersOf(queue).stream()
                                    .mapToInt(Readers::running)
                                    .sum());
                })
                .toList();
    }
}
