package io.parley.engine.store.messages;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.dispatch.IndexPage;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** How one kind of database says the statements on messages. They compare and store what the caller has decided. */
public interface MessageRows extends IndexPage.Source {

    /** A message that is to be filed under the time {@code due}. */
    record NewRow(long place, long due, Envelope envelope) {}

    /** Where a message has been put. */
    record Sent(long place, long arrival) {}

    /** A side's next message in order, and whether the side is to go with it. */
    record Wanted(StoredSide side, long place, boolean withSide) {}

    /** A message that has left its queue, and the next in order or else the peer's Error, if there is either. */
    record Taken(Wanted wanted, StoredMessage message, IndexPage.@Nullable Entry next) {}

    /** A priority of a queue that has messages, and the next time that one is filed under. */
    record Level(int queueId, int priority, long nextDue) {}

    /** Reads a group that has just been locked. */
    interface GroupReader {

        /**
         * Returns the inboxes to claim. With none, the lock is given back if the database can do that.
         *
         * @param named the inbox of the side that was named, if one was
         * @param mayHaveOthers false if the group has no other side
         */
        List<Inbox> read(@Nullable Inbox named, boolean mayHaveOthers);
    }

    /** Gives the first and the last place of each run of messages that has no gap. */
    static void forEachRun(List<StoredMessage> messages, BiConsumer<Long, Long> run) {
        long[] places =
                messages.stream().mapToLong(StoredMessage::place).sorted().toArray();
        int start = 0;
        for (int i = 0; i < places.length; i++) {
            if (i + 1 == places.length || places[i + 1] != places[i] + 1) {
                run.accept(places[start], places[i]);
                start = i + 1;
            }
        }
    }

    // Sending

    /** Inserts messages in this order. The first one's arrival is handed over before the operation ends. */
    void insert(StoredSide to, List<NewRow> rows, LongConsumer firstArrival);

    /**
     * In one statement, locks a side, raises its counter and inserts a message for its peer. It does nothing if the
     * group is locked, if the side has had a signal, or if the two sides or the definitions are not as given.
     */
    default Optional<Sent> sendIfUnchanged(
            StoredSide from, StoredSide to, Payload payload, long catalogVersion, long now) {
        return Optional.empty();
    }

    // Receiving

    /**
     * Locks the sides' groups, and deletes their messages. It passes over each whose group is locked, or that is not
     * both next and due. So it does if the side is past its {@link Inbox#plainUntil}, or differs from the one given in
     * its group, queue, state or count of messages out of band.
     */
    List<Taken> take(Claim.Request request, List<Wanted> wanted);

    /** Locks a group in which this side, or any, seems to have something due, and has the reader read it. */
    Claim claim(Claim.Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader);

    /** Why a claim would be refused whatever is in the queue. */
    Optional<Claim.Outcome> refusal(Claim.Request request);

    // For the holder of a side's group

    /** For each side of a group, its next message in order and its first out of band, where they are filed as due. */
    List<IndexPage.Entry> fronts(UUID groupId, long now);

    /** All timers and Errors, and up to {@code max} each of the retried dead letters and of the messages in order. */
    Inbox inbox(StoredSide side, int max);

    /** Those at the {@code count} places from this one on. */
    List<StoredMessage> range(UUID handle, long from, int count);

    /** Stores a message's due time and attempts. */
    void update(UUID handle, StoredMessage message);

    void delete(UUID handle, List<StoredMessage> messages);

    /** Stores a side whose messages have changed, with its {@link Inbox#plainUntil}. */
    void settle(StoredSide before, StoredSide after, long plainUntil);

    // For looking

    List<Level> levels(long now);

    /** A number later than every arrival so far. */
    long nextArrival();
}
