package io.parley;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks the handler for what a {@link Leased} handler has returned. It runs in the transaction that consumes the message,
 * and only if the lease has not passed to another reader. It takes the result, and after that may take the message's body.
 * If it fails, the attempt has failed, and the leased handler is called again.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnResult {
    /** The message types. With none, it is for each leased type that no other names. */
    String[] value() default {};
}
