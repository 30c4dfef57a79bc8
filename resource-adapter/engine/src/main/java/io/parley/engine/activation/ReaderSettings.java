package io.parley.engine.activation;

import io.parley.BrokerException;
import java.util.Map;

/**
 * How one service program reads its queue.
 *
 * @param maxReaders the most threads in this server
 * @param batchSize the most messages in one call of a batch handler
 * @param messagesPerTransaction how many messages one commit may cover
 * @param transactionTimeout in seconds; 0 for the transaction manager's own
 */
public record ReaderSettings(
        String queue, int maxReaders, int batchSize, int messagesPerTransaction, int transactionTimeout) {
    public static final int DEFAULT_MAX_READERS = 8;
    public static final int DEFAULT_BATCH_SIZE = 100;

    public ReaderSettings {
        if (queue.isBlank()) {
            throw new BrokerException("The activation property 'queue' is missing; set it to the queue to read.");
        }
        check("maxReaders", maxReaders, 1, Short.MAX_VALUE);
        check("batchSize", batchSize, 1, 100_000);
        check("messagesPerTransaction", messagesPerTransaction, 1, 100_000);
        check("transactionTimeout", transactionTimeout, 0, Integer.MAX_VALUE);
    }

    /** The defaults, for a queue. */
    public static ReaderSettings of(String queue) {
        return new ReaderSettings(queue, DEFAULT_MAX_READERS, DEFAULT_BATCH_SIZE, 1, 0);
    }

    /** From a message-driven bean's activation properties. */
    public static ReaderSettings parse(Map<String, String> properties) {
        ReaderSettings defaults = of(properties.getOrDefault("queue", "").strip());
        return new ReaderSettings(
                defaults.queue,
                number(properties, "maxReaders", defaults.maxReaders),
                number(properties, "batchSize", defaults.batchSize),
                number(properties, "messagesPerTransaction", defaults.messagesPerTransaction),
                number(properties, "transactionTimeout", defaults.transactionTimeout));
    }

    private static int number(Map<String, String> properties, String name, int fallback) {
        String value = properties.get(name);
        try {
            return value == null ? fallback : Integer.parseInt(value.strip());
        } catch (NumberFormatException e) {
            throw new BrokerException(
                    "The activation property '" + name + "' is '" + value + "'; give a whole number.", e);
        }
    }

    private static void check(String property, int value, int least, int most) {
        if (value < least || value > most) {
            throw new BrokerException("The activation property '" + property + "' is " + value + "; give a number from "
                    + least + " to " + most + ".");
        }
    }
}
