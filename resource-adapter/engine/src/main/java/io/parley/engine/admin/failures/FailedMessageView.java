package io.parley.engine.admin.failures;

import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.engine.admin.browse.SentMessages;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Handles;
import java.time.Instant;
import java.util.UUID;

/** A failing message or a dead letter, as applications see it. */
record FailedMessageView(
        Dialogs dialogs, UUID id, State state, DeadLetter.Address address, Failure failure, Envelope envelope)
        implements FailedMessage {

    @Override
    public String queue() {
        return address.queue();
    }

    @Override
    public UUID conversationId() {
        return Handles.conversationId(address.handle());
    }

    @Override
    public UUID conversationHandle() {
        return address.arrived() ? address.handle() : Handles.peer(address.handle());
    }

    @Override
    public long sequenceNumber() {
        return envelope.sequence();
    }

    @Override
    public String fromService() {
        return address.fromService();
    }

    @Override
    public String toService() {
        return address.toService();
    }

    @Override
    public String contract() {
        return address.contract();
    }

    @Override
    public Message message() {
        return SentMessages.of(dialogs, envelope.payload());
    }

    @Override
    public int attempts() {
        return failure.attempts();
    }

    @Override
    public String cause() {
        return failure.cause();
    }

    @Override
    public String reason() {
        return failure.reason();
    }

    @Override
    public String stackTrace() {
        return failure.stackTrace();
    }

    @Override
    public Instant failedAt() {
        return Instant.ofEpochMilli(failure.failedAt());
    }

    @Override
    public String toString() {
        return "FailedMessage[" + id + ", " + state + ", " + envelope.payload().type() + ": " + reason() + "]";
    }
}
