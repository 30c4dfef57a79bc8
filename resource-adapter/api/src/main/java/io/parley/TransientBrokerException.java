package io.parley;

import org.jspecify.annotations.Nullable;

/**
 * The transaction lost a deadlock (error 1205), waited too long for a lock (1222) or lost its database. It is marked
 * for rollback, and running it again may well succeed. A delivery that ends this way is repeated three times
 * before it uses up attempts.
 */
public class TransientBrokerException extends BrokerException {
    private static final long serialVersionUID = 1L;

    /** A failure with Service Broker's number, or 0, and its cause if there is one. */
    public TransientBrokerException(int errorNumber, String message, @Nullable Throwable cause) {
        super(errorNumber, message, cause);
    }
}
