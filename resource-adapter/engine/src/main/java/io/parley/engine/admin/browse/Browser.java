package io.parley.engine.admin.browse;

import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Handles;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.browse.QueueIndex;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;

/** Looks at a broker's messages and dialogs. */
public final class Browser {
    private static final int NEWEST = 30;

    private final Dialogs dialogs;

    public Browser(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** The messages in a queue, oldest first. */
    public FilteredPage<BrowsedMessage> queue(String name, QueueFilter filter, Paging paging) {
        return dialogs.call(op -> {
            int queueId = op.catalog().id(op.queue(name).key());
            var walk = new QueueWalk(op.storage().queues().indexes(queueId, op.now()), op.now(), paging.reach());
            var collector = new PageCollector<QueueIndex.Outline>(
                    message -> new BrowseTables.Key(Handles.FIRST, message.arrival()),
                    matches -> walk.forEach(message -> {
                        if (filter.includes(message, op.now())) {
                            matches.accept(message);
                        }
                    }));
            return walk.result(collector
                    .page(paging.cursor(), paging.size())
                    .map(key -> new BrowsedMessages(op)
                            .at(new MessageLocation(MessageArea.QUEUE, key.handle(), key.place()))));
        });
    }

    public Transmissions transmission(Predicate<Transmissions.Heading> filter, Paging paging) {
        return dialogs.call(op -> Transmissions.read(op, filter, paging));
    }

    public Optional<BrowsedMessage> message(MessageLocation location) {
        return dialogs.call(op -> new BrowsedMessages(op).at(location));
    }

    /** The queue of the side with this handle; empty if there is no such side. */
    public Optional<String> queueOf(UUID handle) {
        return dialogs.call(op -> op.sides().find(handle).map(op::queueName));
    }

    /** The sides of dialogs, in the order of their handles. */
    public FilteredPage<DialogSide> sides(DialogSelector selector, Paging paging) {
        return new ChosenSides(dialogs, selector).page(paging);
    }

    /** The dialog with this conversation id, or with a side of this handle. */
    public Optional<DialogHistory> history(UUID idOrHandle) {
        return dialogs.call(op -> new DialogHistories(op, idOrHandle, NEWEST)
                .read()
                .or(() -> new DialogHistories(op, Handles.conversationId(idOrHandle), NEWEST).read()));
    }
}
