package io.parley.engine.store.dispatch;

import io.parley.engine.model.ReplyQueues;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** One server's hints, and which of its transactions has which group, so that it never gives one group to two. */
public final class Dispatcher {

    private final Map<Integer, QueueHints> queues = new ConcurrentHashMap<>();
    private final Map<UUID, TransactionHints> holders = new ConcurrentHashMap<>();
    private final boolean hearsAllCommits;
    private final LongConsumer alarm;
    private final int replyQueue = ReplyQueues.fresh();
    private volatile GroupShare share = GroupShare.ALL;

    /**
     * @param hearsAllCommits whether this server has the database to itself
     * @param alarm asks for a poll at a time, when a sweep has had to be put off until then
     */
    public Dispatcher(boolean hearsAllCommits, LongConsumer alarm) {
        this.hearsAllCommits = hearsAllCommits;
        this.alarm = alarm;
    }

    /** Something in a queue may be ready that no commit of this server has announced. */
    public void lookAgain(int queueId) {
        queue(queueId).doubt();
    }

    public void lookAgainEverywhere() {
        queues.values().forEach(QueueHints::doubt);
    }

    /** A poll has found this message ready. */
    public void polled(Hint front) {
        queue(front.side().queueId()).polled(front);
    }

    /** This server's own among the {@link ReplyQueues}. */
    public int replyQueue() {
        return replyQueue;
    }

    public void setShare(GroupShare changed) {
        share = changed;
    }

    /** Whether a transaction of this server has the group, or is about to. */
    public boolean isHeld(UUID groupId) {
        return holders.containsKey(groupId);
    }

    QueueHints queue(int queueId) {
        if (ReplyQueues.include(queueId) && queueId != replyQueue) {
            // Nobody here reads another server's replies, so hints for them would stay for ever.
            return new QueueHints(queueId, hearsAllCommits);
        }
        return queues.computeIfAbsent(queueId, any -> new QueueHints(queueId, hearsAllCommits));
    }

    boolean hearsAllCommits() {
        return hearsAllCommits;
    }

    GroupShare share() {
        return share;
    }

    void lookAt(long time) {
        alarm.accept(time);
    }

    boolean isFreeFor(UUID groupId, TransactionHints transaction) {
        return holders.getOrDefault(groupId, transaction) == transaction;
    }

    boolean reserve(UUID groupId, TransactionHints transaction) {
        TransactionHints holder = holders.putIfAbsent(groupId, transaction);
        return holder == null || holder == transaction;
    }

    /** The transaction has the database's lock, whoever had reserved the group. */
    void hold(UUID groupId, TransactionHints transaction) {
        holders.put(groupId, transaction);
    }

    void release(UUID groupId, TransactionHints transaction) {
        holders.remove(groupId, transaction);
    }
}
