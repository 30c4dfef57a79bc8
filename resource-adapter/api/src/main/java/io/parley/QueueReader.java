package io.parley;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a Spring bean the service program of a queue. Its handlers are those that {@link ServiceProgram} describes, and
 * several threads call the one bean at the same time. A message-driven bean gives the same settings as activation
 * properties.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface QueueReader {
    /** The queue's name, which may hold placeholders such as {@code ${shop.queue}}. */
    String value();

    /** The most readers in this server. */
    int maxReaders() default 8;

    /** The most messages in one call of a batch handler. */
    int batchSize() default 100;

    /** How many messages one commit may cover. */
    int messagesPerTransaction() default 1;

    /** The seconds that a delivery may take; 0 for the transaction manager's own limit. */
    int transactionTimeout() default 0;
}
