package io.parley.engine.model;

/**
 * A message in a queue.
 *
 * @param place its sequence number if it comes in order; negative if it is out of band
 * @param arrival rises with the order of arrival in the broker
 * @param due the time that it is filed under, from which searches come to it; 0 for at once
 */
public record StoredMessage(long place, long arrival, long due, Attempts attempts, Envelope envelope) {
    public static final long PEER_ERROR_PLACE = -1;

    /** Retried dead letters have the places from here up, so that the first can be read without all the others. */
    public static final long FIRST_RETRY_PLACE = -(1L << 62);

    /** Those end here. Timers and this broker's Errors lie between this and the peer's Error. */
    public static final long END_OF_RETRY_PLACES = -(1L << 61);

    /** The due time of a message that waits for the holder of its side to file it anew. */
    public static final long NEVER = Long.MAX_VALUE;

    /**
     * What its failures have left on a message.
     *
     * @param heldUntil before this time nothing of its dialog is received
     * @param recorded whether it has a {@link Failure}
     */
    public record Attempts(int failed, long heldUntil, boolean recorded) {
        public static final Attempts NONE = new Attempts(0, 0, false);

        /** A fresh set, for a message that has been tried. Its hold is long over. */
        public static final Attempts AFRESH = new Attempts(0, 1, false);

        public static final long UNTIL_RELEASED = Long.MAX_VALUE;
    }

    public Payload payload() {
        return envelope.payload();
    }

    public StoredMessage filedUnder(long time) {
        return new StoredMessage(place, arrival, time, attempts, envelope);
    }

    public StoredMessage with(Attempts changed) {
        return new StoredMessage(place, arrival, due, changed, envelope);
    }

    /** Whether an attempt has left a trace on it, or it is a dead letter that gets another try. */
    public boolean hasBeenTried() {
        return !attempts.equals(Attempts.NONE) || place < END_OF_RETRY_PLACES;
    }

    public boolean isOutOfBand() {
        return place < 0;
    }
}
