package io.parley.engine.activation;

import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.DialogHandle;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.GroupHandle;
import io.parley.engine.dialog.receive.Receiving;
import io.parley.engine.model.Limits;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** A queue as applications see it. */
final class QueueHandle implements BrokerQueue {
    private final Dialogs dialogs;
    private final WithheldGroups withheld;
    private final LeasedGroups leasedGroups;
    private final String name;

    QueueHandle(Dialogs dialogs, WithheldGroups withheld, LeasedGroups leasedGroups, String name) {
        this.dialogs = dialogs;
        this.withheld = withheld;
        this.leasedGroups = leasedGroups;
        this.name = name;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<ReceivedMessage> receive(int max, Duration wait) {
        return receive(ExplicitReceive.Filter.NONE, max, wait);
    }

    @Override
    public List<ReceivedMessage> receive(Dialog dialog, int max, Duration wait) {
        return receive(new ExplicitReceive.Filter(DialogHandle.handleOf(dialog), null), max, wait);
    }

    @Override
    public List<ReceivedMessage> receive(ConversationGroup group, int max, Duration wait) {
        if (group == null) {
            throw CallErrors.nullGroup();
        }
        return receive(new ExplicitReceive.Filter(null, group.id()), max, wait);
    }

    private List<ReceivedMessage> receive(ExplicitReceive.Filter filter, int max, Duration wait) {
        return new ExplicitReceive(dialogs, withheld, leasedGroups, name, filter, wait)
                .claim(checked(max), (op, ready) -> {
                    ExplicitRollback.note(op, withheld, ready);
                    return List.copyOf(Receiving.take(op, ready));
                })
                .orElse(List.of());
    }

    @Override
    public ConversationGroup group(UUID id) {
        if (id == null) {
            throw CallErrors.nullGroup();
        }
        return new GroupHandle(dialogs, id);
    }

    @Override
    public Optional<ConversationGroup> lockNextGroup(Duration wait) {
        return new ExplicitReceive(dialogs, withheld, leasedGroups, name, ExplicitReceive.Filter.NONE, wait)
                .claim(
                        1,
                        (op, ready) ->
                                new GroupHandle(dialogs, ready.get(0).side().group()));
    }

    @Override
    public List<ReceivedMessage> peek(int max) {
        return dialogs.call(op -> {
            dialogs.permits().requireQueue(op, name);
            return Receiving.peek(op, op.catalog().id(op.queue(name).key()), checked(max));
        });
    }

    @Override
    public String toString() {
        return "BrokerQueue[" + name + "]";
    }

    private int checked(int max) {
        if (max < 1) {
            throw new BrokerException(
                    "At most " + max + " messages were asked of queue " + name + "; ask for 1 or more.");
        }
        return Math.min(max, Limits.BATCH);
    }
}
