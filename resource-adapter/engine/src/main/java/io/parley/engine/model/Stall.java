package io.parley.engine.model;

/**
 * Something that is not getting on in one server. Its texts hold no value of a body or a header.
 *
 * @param queueId the queue that it is about, or 0
 * @param since by the broker's clock
 */
public record Stall(Kind kind, int queueId, String subject, String cause, long since) {
    public enum Kind {
        /** The queue has had messages ready, and this server's programs have consumed none. */
        QUEUE_STILL,
        /** The outbox's oldest row, whose id is the subject, has stayed the same. */
        OUTBOX_STILL,
        /** A handler runs on after its transaction's time-out. The subject is its thread. */
        HANDLER_OVERDUE,
        /** The last reader of a program, which is the subject, failed. */
        READERS_FAILING,
        /** A chore fails at each try. */
        WORK_FAILING,
        /** A step of a chore has not returned. */
        WORK_HUNG,
        /** The host has not been able to start an application or a bean. */
        NOT_STARTED
    }

    public Stall {
        subject = ServerReport.storable(subject);
        cause = ServerReport.storable(cause);
    }
}
