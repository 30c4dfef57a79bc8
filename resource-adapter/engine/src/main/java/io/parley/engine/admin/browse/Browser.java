package io.parley.engine.admin.browse;

import io.parley.BrokerException;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.BrowseTables;
import io.parley.engine.store.EndpointTable;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Looks at a broker's messages and dialogs. A cursor is null for the first page, and else a {@link Page#next()}. */
public final class Browser {
    /** How many open dialogs a local service has begun with another, on one contract. */
    public record Link(String from, String contract, String to, long dialogs) {}

    private final Dialogs dialogs;

    public Browser(Dialogs dialogs) {
        this.dialogs = dialogs;
    }

    /** The messages in a queue, oldest first. */
    public Page<BrowsedMessage> queue(String name, @Nullable String cursor, int size) {
        long after = cursor == null ? 0 : parsed(cursor, Long::parseLong);
        return dialogs.call(op -> Page.of(
                op.storage().queues().oldest(op.catalog().id(op.queue(name).key()), op.now(), after, size + 1),
                size,
                waiting -> Optional.of(new BrowsedMessages(op).queued(waiting.handle(), waiting.message())),
                waiting -> Long.toString(waiting.message().arrival())));
    }

    /** The messages in the transmission queue, dialog by dialog. */
    public Page<BrowsedMessage> transmission(@Nullable String cursor, int size) {
        BrowseTables.Key after =
                cursor == null ? new BrowseTables.Key(Handles.FIRST, -1) : parsed(cursor, Browser::key);
        return dialogs.call(op -> Page.of(
                op.storage().browsing().transmissionsAfter(after, size + 1),
                size,
                key -> new BrowsedMessages(op)
                        .at(new MessageLocation(MessageArea.TRANSMISSION, key.handle(), key.number())),
                key -> key.handle() + "_" + key.number()));
    }

    public Optional<BrowsedMessage> message(MessageLocation location) {
        return dialogs.call(op -> new BrowsedMessages(op).at(location));
    }

    /** The queue of the side with this handle; empty if there is no such side. */
    public Optional<String> queueOf(UUID handle) {
        return dialogs.call(op -> op.endpoints().find(handle).map(op::queueName));
    }

    /** The sides of dialogs, of one service or of all, in the order of their handles. */
    public Page<Party> parties(@Nullable String service, @Nullable String cursor, int size) {
        UUID after = cursor == null ? Handles.FIRST : parsed(cursor, UUID::fromString);
        return dialogs.call(op -> {
            EndpointTable.Selection selection = service == null
                    ? EndpointTable.Selection.ALL
                    : EndpointTable.Selection.ofService(op.catalog().id(ObjectKind.SERVICE.key(service)));
            return Page.of(
                    op.storage().allSides().handlesAfter(selection, after),
                    Math.min(size, EndpointTable.PAGE - 1),
                    handle -> op.endpoints().find(handle).map(endpoint -> Party.of(op, endpoint)),
                    UUID::toString);
        });
    }

    /** The dialog with this conversation id, or with a side of this handle. */
    public Optional<History> history(UUID idOrHandle) {
        return dialogs.call(op -> new Histories(op, idOrHandle)
                .read()
                .or(() -> new Histories(op, Handles.conversationId(idOrHandle)).read()));
    }

    /** Who is talking to whom. It reads every endpoint. */
    public List<Link> links() {
        return dialogs.call(op -> op.storage().browsing().traffic().stream()
                .flatMap(traffic -> op.catalog().find(traffic.serviceId(), Service.class).stream()
                        .map(from ->
                                new Link(from.name(), traffic.contract(), traffic.farService(), traffic.dialogs())))
                .toList());
    }

    private static BrowseTables.Key key(String cursor) {
        int cut = Math.max(cursor.indexOf('_'), 0);
        return new BrowseTables.Key(
                UUID.fromString(cursor.substring(0, cut)), Long.parseLong(cursor.substring(cut + 1)));
    }

    private static <T> T parsed(String cursor, Function<String, T> parser) {
        try {
            return parser.apply(cursor);
        } catch (IllegalArgumentException e) {
            throw new BrokerException("'" + cursor + "' is not a place in this list; begin at its first page.", e);
        }
    }
}
