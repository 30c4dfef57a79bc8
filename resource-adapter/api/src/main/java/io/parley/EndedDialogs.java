package io.parley;

/**
 * What {@link BrokerAdmin#endDialogs} has done, or would do.
 *
 * @param ended how many sides were ended
 * @param withError how many of those were still conversing, so that their peers get an Error
 * @param withMessages how many of those had messages to receive or to transmit, which become dead letters
 * @param left how many matched and were not ended
 */
public record EndedDialogs(long ended, long withError, long withMessages, long left) {
    /** The code of the Error that tells a peer of an operator's end. */
    public static final int ERROR_CODE = 50_000;
}
