package io.parley.engine.model;

import io.parley.BrokerException;
import io.parley.Message;
import java.util.Collection;
import java.util.List;

/** The limits that several calls share. */
public final class Limits {
    /** The most messages or dialogs in one call. */
    public static final int BATCH = 100_000;

    /** The most characters in the name of a definition. */
    public static final int NAME = 128;

    private Limits() {}

    /** An unchanging copy of a call's messages, unless they are too many. */
    public static List<Message> batch(List<Message> messages) {
        checkBatch(messages, "messages");
        return List.copyOf(messages);
    }

    public static void checkBatch(Collection<?> items, String what) {
        if (items.size() > BATCH) {
            throw new BrokerException("One call was given " + items.size() + " " + what + ", and the limit is " + BATCH
                    + "; make several calls, which may share a transaction.");
        }
    }
}
