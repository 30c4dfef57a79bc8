package io.parley.engine.store.mysql;

import io.parley.engine.model.Inbox;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.dispatch.IndexPage;
import io.parley.engine.store.dispatch.Position;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.messages.Claim;
import io.parley.engine.store.messages.Claim.Outcome;
import io.parley.engine.store.messages.Claim.Request;
import io.parley.engine.store.messages.MessageRows;
import io.parley.engine.store.messages.MessageRows.GroupReader;
import io.parley.engine.store.messages.MessageRows.Level;
import io.parley.engine.store.messages.MessageRows.NewRow;
import io.parley.engine.store.messages.MessageRows.Taken;
import io.parley.engine.store.messages.MessageRows.Wanted;
import io.parley.engine.store.messages.PlainMessageRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Messages on MySQL and MariaDB. No lock can be given back, so each is taken only after a look that needs none. */
final class MysqlMessageRows extends PlainMessageRows {
    // So many of the longest rows fit a packet of 16 MB, also in hexadecimal.
    private static final int ROWS_PER_INSERT = 50;
    private static final int RANGES_PER_READ = 100;
    private static final long BETWEEN_TRIES_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final String RANGE = """
            (SELECT ? AS page, handle, place, due, arrival FROM parley.message /*index=message_by_queue*/
             WHERE queue_id = ? AND priority = ? AND (due = ? AND arrival > ? OR due > ?) AND due <= ? ORDER BY due, arrival LIMIT ?)""";
    private static final String LEVELS = """
            SELECT queue_id, priority, MIN(next_due) FROM (
                SELECT queue_id, priority, ? AS next_due FROM parley.message /*index=message_by_queue*/ GROUP BY queue_id, priority
                UNION ALL SELECT queue_id, priority, MIN(due) FROM parley.message /*index=message_by_queue*/
                WHERE due > ? GROUP BY queue_id, priority) l GROUP BY queue_id, priority""";

    private final MysqlSession session;
    private final MysqlSides sides;

    MysqlMessageRows(StoreTransaction transaction, MysqlSession session, MysqlSides sides) {
        super(transaction);
        this.session = session;
        this.sides = sides;
    }

    @Override
    public void insert(StoredSide to, List<NewRow> rows, LongConsumer firstArrival) {
        long arrival = nextArrival();
        firstArrival.accept(arrival);
        insert(to, rows, ROWS_PER_INSERT, position -> arrival + position * MysqlDialect.ARRIVALS_PER_MICROSECOND);
    }

    @Override
    public Optional<Sent> sendIfUnchanged(StoredSide from, StoredSide to, Payload payload, long version, long now) {
        var values = Columns.ofSend(from, to, version, now, payload, to.handle());
        return session.call("send", from, version, row -> new Sent(row.number(), row.number()), values);
    }

    @Override
    public List<Taken> take(Request request, List<Wanted> wanted) {
        return wanted.stream()
                .flatMap(one -> session.take(request, one).stream())
                .toList();
    }

    /** A transaction that may go on to wait for messages does not queue for the lock, which it could win for nothing. */
    @Override
    public Claim claim(Request request, UUID groupId, @Nullable UUID handle, Duration wait, GroupReader reader) {
        boolean queues = request.receiver() != Claim.Receiver.WAITING_RECEIVE || transaction.holdsAnyGroup();
        long deadline = System.nanoTime() + wait.toNanos();
        for (long left = wait.toNanos();
                seemsDue(groupId, handle, request.now());
                left = Math.max(0, deadline - System.nanoTime())) {
            if (session.lockGroupWithin(groupId, queues ? TimeUnit.NANOSECONDS.toSeconds(left) : 0)) {
                transaction.holds(groupId, request.queueId());
                return refusalAsRead(request)
                        .map(Claim::nothing)
                        .orElseGet(() -> sides.confirmed(read(request, groupId, handle, sides::find, reader)));
            }
            if (left == 0 || Thread.currentThread().isInterrupted() || !session.isReadCommitted()) {
                return Claim.nothing(refusalAsRead(request).orElse(Outcome.BUSY));
            }
            LockSupport.parkNanos(Math.min(left, BETWEEN_TRIES_NANOS));
        }
        return Claim.nothing(refusal(request).orElse(Outcome.EMPTY));
    }

    /** A miss counts only if the sides are still as they were read, since a holder may have moved on meanwhile. */
    private boolean seemsDue(UUID groupId, @Nullable UUID handle, long now) {
        List<StoredSide> read = List.of();
        for (List<StoredSide> missed = null; !read.equals(missed); ) {
            missed = read;
            read = handle == null
                    ? sides.inGroup(groupId)
                    : sides.find(handle).stream().toList();
            if (!read.equals(missed)
                    && read.stream()
                            .anyMatch(side -> groupId.equals(side.groupId())
                                    && fronts(side, now).findAny().isPresent())) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Inbox inbox(StoredSide side, int max) {
        sides.requireInSnapshot(side.handle());
        return super.inbox(side, max);
    }

    @Override
    public void delete(UUID handle, List<StoredMessage> messages) {
        MessageRows.forEachRun(
                messages, (from, to) -> sql.write("CALL parley.delete_messages(?, ?, ?)", handle, from, to));
    }

    @Override
    public void settle(StoredSide before, StoredSide after, long plainUntil) {
        sides.store(before, after, plainUntil);
    }

    @Override
    public List<IndexPage> readAhead(List<Position> positions, long now, int max) {
        List<IndexPage> pages = new ArrayList<>();
        while (pages.size() < positions.size()) {
            List<Position> some =
                    positions.subList(pages.size(), Math.min(positions.size(), pages.size() + RANGES_PER_READ));
            List<List<IndexPage.Entry>> found = new ArrayList<>();
            List<Object> values = new ArrayList<>();
            for (Position from : some) {
                Collections.addAll(values, found.size(), from.queueId(), from.priority(), from.due(), from.arrival());
                Collections.addAll(values, from.due(), from.isTimed() ? now : 0, max);
                found.add(new ArrayList<>());
            }
            sql.query(
                    "SELECT m.*, e.handle IS NOT NULL, " + MysqlSides.ROW + ", NULL FROM ("
                            + String.join(" UNION ALL ", Collections.nCopies(some.size(), RANGE))
                            + ") m LEFT JOIN parley.side e /*key=handle*/ ON e.handle = m.handle",
                    row -> found.get(row.integer()).add(Columns.entry(row).of(row.flag() ? Columns.side(row) : null)),
                    values.toArray());
            found.forEach(entries -> pages.add(IndexPage.of(positions.get(pages.size()), entries, max, Stream::of)));
        }
        return pages;
    }

    @Override
    public List<Level> levels(long now) {
        return sql.query(LEVELS, Columns::level, StoredMessage.NEVER, now);
    }

    @Override
    public long nextArrival() {
        return sql.query("SELECT " + MysqlDialect.ARRIVAL, Row::number).get(0);
    }
}
