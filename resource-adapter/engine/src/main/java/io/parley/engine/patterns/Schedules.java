package io.parley.engine.patterns;

import io.parley.BrokerException;
import io.parley.engine.activation.background.Housekeeper;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Payload;
import io.parley.engine.model.ScheduleTimes;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Cron;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sends the messages of schedules. A time's message commits together with the schedule's next time, so each is sent
 * once, whichever server comes to it.
 */
public final class Schedules implements Housekeeper.Chore {
    private static final int MOST_PER_STEP = 200;
    /** How soon to try again when another transaction was in the way. */
    private static final long RETRY_MILLIS = 200;

    private final Dialogs dialogs;
    private final Store store;
    /** Only a change of definitions can bring a time forward, so until this one there is nothing to look for. */
    private long nextLook;

    Schedules(Dialogs dialogs) {
        this.dialogs = dialogs;
        this.store = dialogs.store();
    }

    /** The schedule that an operator means. */
    public static Schedule named(Catalog catalog, @Nullable String name) {
        if (name == null) {
            throw new BrokerException("The schedule's name is null; give one.");
        }
        return catalog.find(ObjectKind.SCHEDULE.key(name), Schedule.class)
                .orElseThrow(() -> CallErrors.unknown(208, ObjectKind.SCHEDULE, name, catalog));
    }

    /** Sends a schedule's message for the present time, which is none of its own. */
    public static void fireNow(Operation op, @Nullable String name) {
        op.locks().enter();
        Catalog catalog = op.catalog();
        Schedule schedule = named(catalog, name);
        ChannelAddress address = address(catalog, schedule);
        address.requireAccepted(op);
        Payload payload = payload(op, schedule, op.now());
        address.requireSendable(op, payload);
        List<ChannelMessage> parcel = List.of(ChannelMessage.of(op, address, payload));
        LockedKeys.lock(op, parcel, true).send(parcel);
    }

    @Override
    public void rewind() {
        nextLook = 0;
    }

    @Override
    public boolean step() {
        if (store.catalog().all(ObjectKind.SCHEDULE, Schedule.class).isEmpty()
                || dialogs.copyDetector().hold().isPresent()) {
            return false;
        }
        if (nextLook <= store.clock().millis()) {
            nextLook = dialogs.call(Schedules::fireSome);
        }
        if (nextLook <= store.clock().millis()) {
            return true;
        }
        store.wakeups().lookAt(nextLook);
        return false;
    }

    /** Returns when there is more to do. */
    private static long fireSome(Operation op) {
        var table = op.storage().scheduleTimes();
        // The gate first: a change of definitions may hold it, and wait for the table.
        op.locks().enter();
        if (!table.tryLock()) {
            return op.now() + RETRY_MILLIS;
        }
        op.transaction().forgetReads();
        Catalog catalog = op.catalog();
        long soonest = StoredMessage.NEVER;
        for (Map.Entry<Integer, ScheduleTimes> times : new TreeMap<>(table.all()).entrySet()) {
            Long next = times.getValue().next();
            Schedule schedule = catalog.find(times.getKey(), Schedule.class).orElse(null);
            if (next != null && schedule != null) {
                soonest = Math.min(soonest, next > op.now() ? next : fire(op, times.getKey(), schedule, next));
            }
        }
        return soonest;
    }

    private static long fire(Operation op, int id, Schedule schedule, long first) {
        Cron cron = schedule.cron();
        ChannelAddress address = address(op.catalog(), schedule);
        long next = schedule.missed() == Schedule.Missed.ONCE ? cron.lastUntil(op.now(), first) : first;
        long last = next;
        List<ChannelMessage> parcels = new ArrayList<>();
        while (next <= op.now() && parcels.size() < MOST_PER_STEP) {
            parcels.add(ChannelMessage.of(op, address, payload(op, schedule, next)));
            last = next;
            next = cron.after(next);
        }
        LockedKeys lanes = LockedKeys.lock(op, parcels, false);
        if (!lanes.canSend(parcels.get(0))) {
            return op.now() + RETRY_MILLIS;
        }
        lanes.send(parcels.stream()
                .filter(parcel -> address.admitOrSetAside(op, parcel.payload()))
                .toList());
        op.storage().scheduleTimes().setSent(id, last, next);
        return next;
    }

    private static ChannelAddress address(Catalog catalog, Schedule schedule) {
        Schedule.Sends sends = schedule.sends();
        return new ChannelAddress(sends.fromService(), sends.toService(), sends.contract(), catalog.id(schedule.key()));
    }

    /** The key keeps a schedule's messages in order, and tells the receiver which it is. */
    private static Payload payload(Operation op, Schedule schedule, long due) {
        Schedule.Sends sends = schedule.sends();
        return new Payload(sends.type(), Bodies.store(op, sends.asBody()), null, schedule.name(), due);
    }
}
