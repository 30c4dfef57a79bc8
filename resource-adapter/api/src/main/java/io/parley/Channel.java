package io.parley;

import java.util.List;

/**
 * One-way messages from one service to another, on dialogs that the broker begins, reuses and ends.
 *
 * <p>Messages with the same {@linkplain Message#withKey key} are received in the order that their transactions
 * committed in, and a send locks its key until the transaction ends. Messages without a key have no order, and wait for
 * nothing. An instance holds no state, and may be kept and shared between threads.
 */
public interface Channel {
    /** Sends a message. Nothing leaves before the transaction commits. */
    default void send(Message message) {
        sendAll(List.of(message));
    }

    /** Sends a message that has no key or other options. */
    default void send(String type, Body body) {
        send(Message.of(type, body));
    }

    /** Sends several messages as one batch: all of them, or none. Two batches cannot deadlock over their keys. */
    void sendAll(List<Message> messages);

    /**
     * Keeps a message under a name until its {@linkplain Message#withDelay delay} is over, and sends it then. It replaces
     * the one that this channel has under that name. Until it is due it is in no queue, and does not hold up its key.
     *
     * <p>The name is text of up to 256 characters, and is locked until the transaction ends.
     */
    void schedule(String name, Message message);

    /**
     * Deletes the message that was {@linkplain #schedule scheduled} under a name, and locks that name.
     *
     * @return true if it was in time, so that nobody will receive the message; false if it has been sent, or never was there
     */
    boolean cancel(String name);
}
