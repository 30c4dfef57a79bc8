package io.parley.connector.broker;

import io.parley.engine.store.jdbc.SqlFailures;

/**
 * Something that must succeed once before an application works.
 *
 * @param application the deployment's name; empty if the step is of no application
 * @param subject what is being started, to begin a sentence with
 */
public record StartStep(String application, String subject, Runnable action) {
    /** Whether a step that threw this can succeed later with nothing changed, as when the database is down. */
    public static boolean isPassing(RuntimeException failure) {
        return SqlFailures.isTransient(failure);
    }
}
