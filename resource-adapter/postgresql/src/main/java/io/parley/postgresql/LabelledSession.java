package io.parley.postgresql;

import java.time.Duration;

/**
 * A labelled session, as PostgreSQL shows it.
 *
 * @param isWatchdog whether it is a watchdog's own, with no pooler between, and so used at each of its looks
 * @param awaitsClient whether it can do nothing until its client sends or reads
 * @param sinceRequest the time since its client last began a statement
 */
record LabelledSession(
        int pid,
        SessionLabel label,
        boolean isWatchdog,
        boolean inTransaction,
        boolean awaitsClient,
        Duration sinceRequest) {}
