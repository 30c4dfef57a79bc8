package io.parley.engine.admin.browse;

import io.parley.BrokerException;
import io.parley.DialogSelector;
import io.parley.DialogSide;
import io.parley.DialogState;
import io.parley.Side;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.Handles;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.store.browse.BrowseTables;
import io.parley.engine.store.watch.SideSurvey;
import io.parley.engine.store.watch.SideSurvey.Brief;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The sides that a selector means, as they were when each batch was read. */
public final class ChosenSides {
    private final Dialogs dialogs;
    private final DialogSelector selector;
    private final int serviceId;
    private final long now;

    /** Refuses a service that does not exist. */
    public ChosenSides(Dialogs dialogs, DialogSelector selector) {
        this.dialogs = dialogs;
        this.selector = selector;
        this.now = dialogs.store().clock().millis();
        String service = selector.service();
        this.serviceId = service == null ? 0 : dialogs.call(op -> op.catalog().id(ObjectKind.SERVICE.key(service)));
        if (service != null && serviceId == 0) {
            throw dialogs.call(op -> CallErrors.unknown(8423, ObjectKind.SERVICE, service, op.catalog()));
        }
    }

    /** Outside a transaction, each batch is read in one of its own, and the action runs in none. */
    public void forEach(Consumer<Brief> action) {
        forEach(walk(Paging.ALL), action);
    }

    public List<DialogSide> first(int max) {
        if (max < 1) {
            throw new BrokerException("At most " + max + " were asked for; ask for 1 or more.");
        }
        return page(new Paging(null, Math.min(max, Integer.MAX_VALUE - 1), Paging.ALL))
                .page()
                .items();
    }

    /** Whether a side in this state may be meant. */
    public boolean allows(DialogState state) {
        return selector.states().isEmpty() || selector.states().contains(state);
    }

    FilteredPage<DialogSide> page(Paging paging) {
        RowWalk<Brief> walk = walk(paging.reach());
        Page<Brief> page = new PageCollector<Brief>(ChosenSides::key, sides -> forEach(walk, sides))
                .page(paging.cursor(), paging.size());
        return walk.result(dialogs.call(op -> page.map(side -> op.sides()
                .find(side.handle())
                .map(found -> NamedSide.of(op, found).summary(side.begunAt())))));
    }

    private void forEach(RowWalk<Brief> walk, Consumer<Brief> action) {
        walk.forEach(side -> {
            if (includes(side)) {
                action.accept(side);
            }
        });
    }

    private RowWalk<Brief> walk(long reach) {
        if (!selector.ids().isEmpty()) {
            return new RowWalk<>(Integer.MAX_VALUE, reach, none -> dialogs.call(this::byIds));
        }
        return new RowWalk<>(
                SideSurvey.PAGE,
                reach,
                last -> dialogs.call(
                        op -> op.storage().sideSurvey().after(last == null ? Handles.FIRST : last.handle(), now)));
    }

    private List<Brief> byIds(Operation op) {
        return selector.ids().stream()
                .flatMap(id -> Stream.of(id, Handles.of(id, Side.INITIATOR), Handles.of(id, Side.TARGET)))
                .distinct()
                .flatMap(handle -> op.storage().sideSurvey().find(handle, now).stream())
                .sorted(Comparator.comparing(ChosenSides::key, BrowseTables.Key.ORDER))
                .toList();
    }

    private boolean includes(Brief side) {
        Duration age = selector.olderThan();
        return (serviceId == 0 || side.serviceId() == serviceId)
                && (selector.farService() == null || side.farService().equals(selector.farService()))
                && allows(side.state())
                && (age == null || (side.begunAt() > 0 && BrokerClock.after(side.begunAt(), age) <= now));
    }

    private static BrowseTables.Key key(Brief side) {
        return new BrowseTables.Key(side.handle(), 0);
    }
}
