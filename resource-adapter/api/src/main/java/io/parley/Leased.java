package io.parley;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an {@link OnMessage} handler that works outside the database. It runs with no transaction and no connection, for
 * as long as it needs, while its server keeps a lease on the message and its conversation group. What it returns goes to
 * {@link OnResult}.
 *
 * <p>No rollback can undo its work. So the attempt is committed before the call, {@link ReceivedMessage#mayHaveRun} tells
 * a later call of it, and {@link ReceivedMessage#messageId} serves as the idempotency key.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Leased {
    /** How long the lease lasts unless it is renewed, and so how long the message waits after a crash. At least 3. */
    int seconds() default 30;
}
