package io.parley;

import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongConsumer;

/**
 * Operations on the broker as a whole. Like all calls, these join the caller's transaction if there is one. Each
 * change but that of {@link #execute} leaves an {@link AuditEntry} in the same transaction.
 */
public interface BrokerAdmin {
    /**
     * Brings the definitions to what a script ends with, all or nothing, changing only the difference. Statements other
     * than the broker's DDL are not run. A change that would destroy messages or break open dialogs is refused.
     *
     * @return a line for each change, such as {@code CREATE QUEUE Orders}; none the second time
     */
    List<String> apply(String script);

    /** What {@link #apply} would change, and the losses for which it would refuse. It changes nothing. */
    ScriptChanges plan(String script);

    /** Applies a script even if that destroys messages or breaks open dialogs. */
    ScriptChanges applyWithForce(String script);

    /** All but the built-in definitions, as a script that {@link #apply} reads. It holds no private key. */
    String export();

    /**
     * Runs a script's statements in order, as a query window would. Outside a transaction each commits by itself,
     * unless the script begins one. The first failure throws, with its line and column, and rolls back a transaction
     * that the script has begun; if that lies within the caller's, the caller's is marked for rollback.
     *
     * @return what its SELECT and RECEIVE statements gave
     */
    List<ResultTable> execute(String script);

    /** The status of every queue that the definitions declare, by name. */
    List<QueueStatus> queues();

    /** The status of one queue. */
    QueueStatus queueStatus(String queue);

    /**
     * Says what is stuck or soon will be, and how to mend it, the worst first. It changes nothing, takes no lock and
     * waits for no transaction.
     */
    List<Diagnosis> diagnose();

    /** The same for dialogs from one service to another, whether or not there are any yet. */
    List<Diagnosis> diagnose(String fromService, String toService);

    /** The same for those on one contract. */
    List<Diagnosis> diagnose(String fromService, String toService, String contract);

    /** The same for one dialog, given by either side's handle or by its conversation id. An unknown one fails. */
    List<Diagnosis> diagnose(UUID dialog);

    /** Turns a queue off. Nothing is received from it, and new messages wait in the transmission queue. */
    void pause(String queue);

    /** Turns a queue on again, whether an operator or a poison message turned it off. */
    void resume(String queue);

    /**
     * Sets a queue's MAX_RATE, which running readers follow at once.
     *
     * @param per {@code SECONDS}, {@code MINUTES} or {@code HOURS}
     */
    void limitRate(String queue, int calls, TimeUnit per);

    /** Takes a queue's MAX_RATE away, if it has one. */
    void removeRateLimit(String queue);

    /** Turns a schedule off. It stays so when its script is applied again. */
    void pauseSchedule(String schedule);

    /** Turns a schedule on. It sends nothing for the times that have passed while it was off. */
    void resumeSchedule(String schedule);

    /** Sends a schedule's message now, also if the schedule is off. Its times stay as they are. */
    void fire(String schedule);

    /** Up to {@code max} failing messages and dead letters of all queues, oldest first. */
    List<FailedMessage> failures(int max);

    /** Up to {@code max} failing messages and dead letters of one queue, oldest first. */
    List<FailedMessage> failures(String queue, int max);

    /** How many failures match, by queue and cause, the largest group first. */
    List<FailureGroup> failureGroups(FailureFilter filter);

    /**
     * Gives messages a fresh set of attempts, now. Those of one dialog keep the order that they were sent in. A queue
     * that one of them turned off is turned on. An unknown id fails the call, and nothing changes.
     */
    void retry(Collection<UUID> ids);

    /** Retries one message. */
    default void retry(UUID id) {
        retry(List.of(id));
    }

    /**
     * Retries one message with another body, which must pass its type's validation. One without a content type gets the
     * original's. The audit keeps the original, until {@link #erase} matches it by either body.
     */
    void retry(UUID id, Body corrected);

    /**
     * Retries all that match when it begins, in batches, which outside a transaction each commit by themselves. One that
     * has gone meanwhile is passed over. If some cannot be retried, it fails after the rest is done.
     *
     * @param progress hears the number so far after each batch
     * @return how many it has retried
     */
    long retryAll(FailureFilter filter, LongConsumer progress);

    /**
     * Deletes messages for good, which lets their dialogs go on. A queue that one of them turned off is turned on. An
     * unknown id fails the call, and nothing changes.
     */
    void discard(Collection<UUID> ids);

    /** Discards one message. */
    default void discard(UUID id) {
        discard(List.of(id));
    }

    /** Discards all that match. It works, reports and returns as {@link #retryAll} does. */
    long discardAll(FailureFilter filter, LongConsumer progress);

    /**
     * Up to {@code max} messages that match, wherever they lie. It reads all that the broker holds, locks nothing and waits
     * for no transaction.
     */
    List<FoundMessage> find(MessageSelector selector, int max);

    /**
     * The piece of business that a text stands for: a group key, a message key, a header's value, a part of a body or of a
     * named message's name, or any id or its first four or more digits. It locks nothing and waits for no transaction.
     *
     * @param reach how many messages to read in each {@linkplain FoundMessage.Place place}, with a long body counting as
     *     several. Open groups, and all ids but a message's own, are found whatever it is
     */
    Story search(String text, long reach);

    /** Up to {@code max} sides of dialogs that match, in no useful order. It locks nothing. */
    List<DialogSide> dialogs(DialogSelector selector, int max);

    /**
     * Ends the sides that match, which outside a transaction each commit by themselves, and leaves an {@link AuditEntry}.
     * What a side has yet to receive or transmit becomes dead letters. One that is still conversing ends with the Error
     * {@link EndedDialogs#ERROR_CODE}, and its peer is left to its own program. It also leaves the sides of channels,
     * topics and waiting requests, and those that a leased handler has. {@link DialogSelector#ALL} is refused.
     *
     * @param dryRun whether only to count
     * @param progress hears the number so far
     */
    EndedDialogs endDialogs(DialogSelector selector, boolean dryRun, LongConsumer progress);

    /** {@link #purge(String, boolean, LongConsumer)}, for real and without reports. */
    default long purge(String queue) {
        return purge(queue, false, removed -> {});
    }

    /**
     * Deletes a queue's messages for good, delayed and parked ones too. Their dialogs go on, but one whose EndDialog or
     * Error is waiting is ended. It works in batches, which outside a transaction each commit by themselves, waits for the
     * groups that others hold, and leaves an {@link AuditEntry}.
     *
     * @param dryRun whether only to count
     * @param progress hears the number so far after each batch
     * @return the number of applications' messages
     */
    long purge(String queue, boolean dryRun, LongConsumer progress);

    /** {@link #erase(MessageSelector, boolean, LongConsumer)}, for real and without reports. */
    default long erase(MessageSelector selector) {
        return erase(selector, false, removed -> {});
    }

    /**
     * Deletes for good the messages that {@link #find} finds, and no others. Their dialogs go on. It works, reports and
     * returns as {@link #purge(String, boolean, LongConsumer) purge} does.
     */
    long erase(MessageSelector selector, boolean dryRun, LongConsumer progress);

    /** Up to {@code max} records of what operators have done, newest first. */
    default List<AuditEntry> audit(int max) {
        return audit("", max);
    }

    /** The same for those whose user, address or action holds a text, in upper or lower case. */
    List<AuditEntry> audit(String text, int max);
}
