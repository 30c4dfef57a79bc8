package io.parley;

import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletionStage;

/** The options of BEGIN DIALOG. Of {@code group}, {@code groupKey} and {@code relatedTo}, the last call counts. */
public interface DialogBuilder {
    /** The contract that the dialog follows; {@code DEFAULT} unless set. */
    DialogBuilder contract(String name);

    /** How long the dialog may last before both sides get error -8489; 2,147,483,647 seconds unless set, and at most. */
    DialogBuilder lifetime(Duration lifetime);

    /** Joins the conversation group with this id, which is created if it does not exist. */
    DialogBuilder group(UUID id);

    /** Joins the group that the initiating service has for this key, such as an order number. Up to 256 characters. */
    DialogBuilder groupKey(String key);

    /** Joins the group of an existing dialog of the same service. */
    DialogBuilder relatedTo(Dialog dialog);

    /** Whether the dialog must be encrypted when it leaves this broker; true unless set. */
    DialogBuilder encryption(boolean required);

    /** The id of the broker that hosts the target service, where several host one of that name. */
    DialogBuilder brokerInstance(UUID brokerId);

    /** Creates the initiator's side and locks its group. The target hears nothing until the first message. */
    Dialog begin();

    /**
     * Begins the dialog, sends one message on it, and gives the first message that comes back. The broker then ends the
     * dialog. The wait holds no connection and no thread, and the initiating service's queue gets nothing.
     *
     * <p>The request leaves when the transaction commits, so do not wait for the stage within that. The stage fails with
     * {@link java.util.concurrent.TimeoutException} when the time-out, which counts from this call, is over. It fails with
     * {@link BrokerException} if the transaction rolls back, the dialog fails or is ended without a reply, or the broker
     * stops. A reply that nobody waits for any more becomes a dead letter. The dialog cannot join a group.
     */
    CompletionStage<ReceivedMessage> request(Message message, Duration timeout);
}
