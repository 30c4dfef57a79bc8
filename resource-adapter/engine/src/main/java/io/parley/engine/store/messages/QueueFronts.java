package io.parley.engine.store.messages;

import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.dispatch.Hint;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * A look at the front of every queue, at each priority. Messages that are filed as due and cannot be received are never
 * taken, so that is where they gather.
 *
 * @param fronts the first message that can be received, of each range of the index
 * @param stale what lies before those: messages that wait for another, or whose side has closed or gone
 * @param nextDue when the next timed message falls due
 */
public record QueueFronts(List<Hint> fronts, List<IndexPage.Entry> stale, long nextDue) {

    /** How far it looks in each range. */
    public static final int DEPTH = 200;

    /** Nearly always enough. */
    private static final int GLANCE = 2;

    /** For each queue that has something to receive, the arrival order of its oldest such message. */
    public Map<Integer, Long> ready() {
        return fronts.stream().collect(Collectors.toMap(front -> front.side().queueId(), Hint::arrival, Math::min));
    }

    /** @param isHeld whether a group is in the hands of a transaction, so that its messages are in flux */
    static QueueFronts of(MessageRows rows, long now, Predicate<Hint> isReady, Predicate<UUID> isHeld) {
        List<MessageRows.Level> levels = rows.levels(now);
        List<Position> unread = new ArrayList<>();
        for (MessageRows.Level level : levels) {
            unread.add(Position.startOf(level.queueId(), level.priority(), false));
            unread.add(Position.startOf(level.queueId(), level.priority(), true));
        }
        long nextDue = levels.stream().mapToLong(MessageRows.Level::nextDue).reduce(StoredMessage.NEVER, Math::min);
        var survey = new QueueFronts(new ArrayList<>(), new ArrayList<>(), nextDue);
        for (int depth : List.of(GLANCE, DEPTH)) {
            List<IndexPage> pages = unread.isEmpty() ? List.of() : rows.readAhead(unread, now, depth);
            unread = new ArrayList<>();
            for (IndexPage page : pages) {
                if (!survey.findFront(page, isReady, isHeld) && page.full()) {
                    unread.add(page.end());
                }
            }
        }
        return survey;
    }

    private boolean findFront(IndexPage page, Predicate<Hint> isReady, Predicate<UUID> isHeld) {
        List<IndexPage.Entry> entries = new ArrayList<>(page.entries());
        entries.sort(IndexPage.Entry.IN_INDEX);
        for (IndexPage.Entry entry : entries) {
            Optional<Hint> front = entry.hint().filter(isReady);
            if (front.isPresent()) {
                return fronts.add(front.get());
            }
            if (Optional.ofNullable(entry.side())
                    .map(StoredSide::groupId)
                    .filter(isHeld)
                    .isEmpty()) {
                stale.add(entry);
            }
        }
        return false;
    }
}
