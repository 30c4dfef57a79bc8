package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.Side;
import io.parley.engine.dialog.receive.Inboxes;
import io.parley.engine.dialog.send.MessageRouter;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import io.parley.internal.ExactText;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** BEGIN DIALOG, and the creation of either side. */
public final class Beginning {
    /** The lifetime of a dialog that is given none. */
    public static final Duration MAX_LIFETIME = Duration.ofSeconds(Integer.MAX_VALUE);

    private static final int MAX_TEXT = 256;

    /** The group that a new dialog joins. */
    public sealed interface Grouping {}

    /** A group of its own. */
    public record NewGroup() implements Grouping {}

    /** RELATED_CONVERSATION_GROUP. */
    public record GroupWithId(UUID id) implements Grouping {}

    /** The initiating service's group for a key. */
    public record GroupWithKey(String key) implements Grouping {}

    /** RELATED_CONVERSATION. */
    public record GroupOf(UUID handle) implements Grouping {}

    /** The options of BEGIN DIALOG. */
    public record Request(
            String fromService,
            String toService,
            String contract,
            Grouping grouping,
            Duration lifetime,
            boolean encrypted,
            @Nullable UUID farBroker) {
        public static Request of(String fromService, String toService, String contract, Grouping grouping) {
            return new Request(fromService, toService, contract, grouping, MAX_LIFETIME, true, null);
        }
    }

    private Beginning() {}

    /** Creates the initiator's side, and holds its group. */
    public static StoredSide begin(Operation op, Request request) {
        return begin(op, request, OptionalInt.empty());
    }

    /** The same for a side that may receive on another queue than its service's. */
    public static StoredSide begin(Operation op, Request request, OptionalInt queue) {
        check(request);
        op.locks().enter();
        Catalog catalog = op.catalog();
        Service service = catalog.service(request.fromService)
                .orElseThrow(() -> CallErrors.unknown(8423, ObjectKind.SERVICE, request.fromService, catalog));
        if (catalog.contract(request.contract).isEmpty()) {
            throw CallErrors.unknown(8425, ObjectKind.CONTRACT, request.contract, catalog);
        }
        Group group = group(op, service, request.grouping);
        var terms = new StoredSide.Terms(
                Handles.of(Handles.newConversationId(), Side.INITIATOR),
                group.serviceId(),
                request.contract,
                request.toService,
                Priorities.of(catalog, request.contract, service.name(), request.toService),
                BrokerClock.after(op.now(), request.lifetime),
                request.encrypted);
        int queueId = queue.orElseGet(() -> catalog.id(service.queue().key()));
        op.transaction().holds(group.id(), queueId);
        op.transaction().count(Counter.DIALOGS_BEGUN, 1);
        return create(
                op,
                terms,
                new StoredSide.Standing(group, queueId, DialogState.STARTED_OUTBOUND, request.farBroker, false, false));
    }

    /** Stores a side whose group this transaction holds, along with the Error that its expiry will bring (DLG-5). */
    public static StoredSide create(Operation op, StoredSide.Terms terms, StoredSide.Standing standing) {
        var side = new StoredSide(terms, standing, StoredSide.Counters.ZERO, null);
        op.sides().insert(side, op.now());
        Trace.CONVERSATION.of(
                side.side() == Side.INITIATOR ? "BEGIN DIALOG" : "Dialog Created", side, terms.contract());
        if (!hasLifetime(terms, op.now())) {
            // Not worth a row for every dialog. The state still turns to ERROR at that time.
            return side;
        }
        StoredSide expiring = Inboxes.addOwn(op, side, ErrorBodies.payload(DialogErrors.EXPIRED, terms.expiresAt()));
        return MessageRouter.store(op, side, expiring);
    }

    /** Whether a side will expire sooner than one that was given no lifetime, which is decades away. */
    public static boolean hasLifetime(StoredSide.Terms terms, long now) {
        return terms.expiresAt() - now <= MAX_LIFETIME.toMillis() / 2;
    }

    /** Locks the group that a side of this service is to join, and creates it if need be. */
    public static Group group(Operation op, Service service, Grouping grouping) {
        int serviceId = op.catalog().id(service.key());
        Group group;
        if (grouping instanceof GroupWithId chosen) {
            group = op.sides().lockOrCreate(new Group(chosen.id, serviceId, null));
        } else if (grouping instanceof GroupWithKey chosen) {
            group = op.sides().lockOrCreate(Group.keyed(serviceId, chosen.key));
        } else if (grouping instanceof GroupOf chosen) {
            StoredSide related = op.lock(chosen.handle);
            if (related.hasEnded()) {
                throw CallErrors.unknownHandle(chosen.handle);
            }
            group = related.group();
        } else {
            group = Group.fresh(serviceId);
            op.sides().create(group);
        }
        if (group.serviceId() != serviceId) {
            String owner = op.catalog()
                    .find(group.serviceId(), Service.class)
                    .map(Service::name)
                    .orElse("");
            throw new BrokerException(
                    9610,
                    "Conversation group " + group.id() + " belongs to service '" + owner + "', so a dialog from '"
                            + service.name() + "' cannot join it; begin the dialog from that service.");
        }
        Trace.CONVERSATION_GROUP.emit(
                grouping instanceof NewGroup ? "Create" : "Join", null, group.id(), service.name());
        return group;
    }

    private static void check(Request request) {
        if (request.toService.isEmpty() || request.toService.length() > MAX_TEXT) {
            throw new BrokerException(
                    8412, "The target service's name must be text of 1 to " + MAX_TEXT + " characters.");
        }
        ExactText.STORED.require(8412, "The target service's name", request.toService);
        if (request.lifetime.compareTo(Duration.ofMillis(1)) < 0 || request.lifetime.compareTo(MAX_LIFETIME) > 0) {
            throw new BrokerException(
                    8411,
                    "The lifetime " + request.lifetime + " is out of range; give more than zero, and at most "
                            + MAX_LIFETIME.toSeconds() + " seconds.");
        }
        if (request.grouping instanceof GroupWithKey chosen) {
            if (chosen.key.length() > MAX_TEXT) {
                throw new BrokerException(8414, "A group key must be text of up to " + MAX_TEXT + " characters.");
            }
            ExactText.STORED.require(8414, "The group key", chosen.key);
        }
        if (request.grouping instanceof GroupWithId chosen && chosen.id.equals(Handles.FIRST)) {
            throw new BrokerException(8414, "The all-zero id cannot name a conversation group; use a random one.");
        }
    }
}
