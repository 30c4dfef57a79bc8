package io.parley.engine.activation;

/**
 * Whether a program's calls may still be slow to get going. Its first ones load classes, in the container and in the
 * handler, and so reach another system later than they began, and too close to those of the next period.
 */
final class FirstCalls {
    /** Calls that last long do not keep a program cold. */
    private static final long LONGEST_MILLIS = 2000;

    private long coldUntil = Long.MAX_VALUE;

    /** Notes that a call begins, and returns whether it is a cold one. */
    synchronized boolean callBegins(long now) {
        coldUntil = Math.min(coldUntil, now + LONGEST_MILLIS);
        return now < coldUntil;
    }

    synchronized void callHasEnded() {
        coldUntil = Long.MIN_VALUE;
    }
}
