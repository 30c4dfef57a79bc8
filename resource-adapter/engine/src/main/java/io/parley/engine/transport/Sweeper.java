package io.parley.engine.transport;

import io.parley.engine.dialog.send.RemoteSides;
import io.parley.engine.model.Handles;
import io.parley.engine.store.transport.TransmissionTable;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Finds the work that no commit on this server has announced. Only the server whose turn it is runs it. */
final class Sweeper {
    private static final int MAX_SIDES = 20_000;
    private static final int MAX_REVIEWS = 2000;

    /** The pause after a walk, for each side that it found: a large backlog that cannot move costs little. */
    private static final long MILLIS_PER_SIDE = 5;

    private final TransportContext context;
    private final List<Lane> lanes;
    private final AtomicBoolean hurried = new AtomicBoolean();
    private UUID cursor = Handles.FIRST;
    private long found;
    private long nextWalk;

    Sweeper(TransportContext context, List<Lane> lanes) {
        this.context = context;
        this.lanes = lanes;
    }

    /** Something has changed for messages that could not move. */
    void hurry() {
        hurried.set(true);
    }

    void step() {
        boolean resuming = !cursor.equals(Handles.FIRST);
        if (resuming ? lanes.stream().noneMatch(Lane::isBusy) : hurried.getAndSet(false) || context.now() >= nextWalk) {
            walk();
        }
        if (context.closed().isEmpty()) {
            List<UUID> due =
                    context.dialogs().call(op -> op.storage().remoteDialogs().due(op.now(), MAX_REVIEWS));
            due.stream()
                    .collect(Collectors.groupingBy(RemoteSides::lane))
                    .forEach((lane, handles) -> lanes.get(lane).review(handles));
        }
    }

    private void walk() {
        List<TransmissionTable.Waiting> part =
                context.dialogs().call(op -> op.storage().transmissionQueue().remoteAfter(cursor, MAX_SIDES));
        part.stream()
                .collect(Collectors.groupingBy(waiting -> RemoteSides.lane(waiting.handle())))
                .forEach((lane, sides) -> lanes.get(lane).tell(flights -> sides.forEach(flights::found)));
        found += part.size();
        if (part.size() == MAX_SIDES) {
            cursor = part.get(part.size() - 1).handle();
        } else {
            cursor = Handles.FIRST;
            nextWalk = context.now() + found * MILLIS_PER_SIDE;
            found = 0;
        }
    }
}
