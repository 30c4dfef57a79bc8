package io.parley.engine.store.messages;

import io.parley.engine.model.Inbox;
import java.util.List;

/**
 * What a search for messages found: the inboxes of the group that it locked, most urgent first, or why there are none.
 *
 * @param mayHaveOthers false if the group is known to have only one side
 */
public record Claim(Outcome outcome, List<Inbox> inboxes, boolean mayHaveOthers) {
    /** A search of a queue for up to {@code max} messages, under the definitions of this version. */
    public record Request(int queueId, long catalogVersion, long now, int max, Receiver receiver) {

        public Request(int queueId, long catalogVersion, long now, int max) {
            this(queueId, catalogVersion, now, max, Receiver.RECEIVE);
        }

        /** How many of a side's messages to read, so as to know also what comes after those that are taken. */
        public int toRead() {
            return Messages.oneMore(max);
        }
    }

    /** Who is searching. */
    public enum Receiver {
        /** It goes by the dispatcher's hints alone, and ends its transaction if it finds nothing. */
        READER,
        /** It finds whatever has committed. */
        RECEIVE,
        /** The same, and if that is nothing it waits, in a transaction that should then hold no locks. */
        WAITING_RECEIVE
    }

    /** How a search ended. */
    public enum Outcome {
        CLAIMED,
        /** Nothing is ready. */
        EMPTY,
        /** What may be ready is held by others. */
        BUSY,
        /** The definitions or the group changed meanwhile; look again. */
        STALE,
        /** The transaction would not see what others commit, or would block them. */
        WRONG_ISOLATION
    }

    public static Claim of(List<Inbox> inboxes, boolean mayHaveOthers) {
        return new Claim(inboxes.isEmpty() ? Outcome.EMPTY : Outcome.CLAIMED, inboxes, mayHaveOthers);
    }

    public static Claim nothing(Outcome outcome) {
        return new Claim(outcome, List.of(), true);
    }
}
