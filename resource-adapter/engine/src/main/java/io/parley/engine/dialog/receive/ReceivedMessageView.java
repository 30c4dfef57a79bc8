package io.parley.engine.dialog.receive;

import io.parley.Body;
import io.parley.BrokerError;
import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.Validation;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.DialogHandle;
import io.parley.engine.dialog.ErrorBodies;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Headers;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Service;
import io.parley.engine.store.messages.RetainedTable;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A stored message as applications see it. */
public final class ReceivedMessageView implements ReceivedMessage {
    private final DialogHandle dialog;
    private final Catalog catalog;
    private final StoredSide side;
    private final StoredMessage message;
    private final Status status;

    private ReceivedMessageView(
            Operation op, DialogHandle dialog, StoredSide side, StoredMessage message, Status status) {
        this.dialog = dialog;
        this.catalog = op.transaction().catalog().known();
        this.side = side;
        this.message = message;
        this.status = status;
    }

    public static ReceivedMessage of(Operation op, DialogHandle dialog, StoredSide side, StoredMessage message) {
        Status status = message.payload().notBefore() > op.now() ? Status.DELAYED : Status.READY;
        return new ReceivedMessageView(op, dialog, side, message, status);
    }

    /** With all of its body in memory, so that it can be read after the transaction. */
    public static ReceivedMessage detached(Operation op, StoredSide side, StoredMessage message) {
        StoredBody body = message.payload().body();
        byte[] bytes = body.chunksId() == null
                ? body.inline()
                : Bodies.open(op.dialogs(), body).asBytes();
        var envelope = new Envelope(
                message.envelope().sequence(),
                message.envelope().enqueuedAt(),
                message.payload()
                        .withBody(new StoredBody(body.contentType(), body.charset(), body.length(), null, bytes)));
        var whole = new StoredMessage(message.place(), message.arrival(), message.due(), message.attempts(), envelope);
        return of(op, new DialogHandle(op.dialogs(), side), side, whole);
    }

    public static ReceivedMessage of(Operation op, StoredSide side, RetainedTable.Retained copy) {
        Envelope envelope = copy.envelope();
        return new ReceivedMessageView(
                op,
                new DialogHandle(op.dialogs(), side),
                side,
                new StoredMessage(envelope.sequence(), copy.arrival(), 0, StoredMessage.Attempts.NONE, envelope),
                copy.sent() ? Status.RETAINED_SENT : Status.RETAINED_RECEIVED);
    }

    @Override
    public String type() {
        return message.payload().type();
    }

    @Override
    public Body body() {
        return Bodies.open(dialog.dialogs(), message.payload().body());
    }

    @Override
    public Map<String, String> headers() {
        return Headers.decode(message.payload().headers());
    }

    @Override
    public Optional<String> key() {
        return Optional.ofNullable(message.payload().key());
    }

    @Override
    public Optional<BrokerError> error() {
        return ErrorBodies.read(message.payload());
    }

    @Override
    public Dialog dialog() {
        return dialog;
    }

    @Override
    public int attempt() {
        return message.attempts().failed() + 1;
    }

    @Override
    public boolean mayHaveRun() {
        return message.hasBeenTried();
    }

    @Override
    public Instant enqueueTime() {
        return Instant.ofEpochMilli(message.envelope().enqueuedAt());
    }

    @Override
    public Optional<Instant> dueTime() {
        return message.payload().dueTime();
    }

    @Override
    public UUID messageId() {
        return Handles.messageId(
                status == Status.RETAINED_SENT ? side.farHandle() : side.handle(),
                message.envelope().sequence());
    }

    @Override
    public Status status() {
        return status;
    }

    @Override
    public int priority() {
        return side.terms().priority();
    }

    @Override
    public long queuingOrder() {
        return message.arrival();
    }

    @Override
    public UUID conversationGroupId() {
        return side.group().id();
    }

    @Override
    public Optional<String> groupKey() {
        return Optional.ofNullable(side.group().key());
    }

    @Override
    public UUID conversationHandle() {
        return side.handle();
    }

    @Override
    public long sequenceNumber() {
        long sequence = message.envelope().sequence();
        boolean fromFarBroker =
                sequence >= 0 && error().filter(error -> error.code() < 0).isPresent();
        return fromFarBroker ? StoredMessage.PEER_ERROR_PLACE : sequence;
    }

    @Override
    public String service() {
        return catalog.find(serviceId(), Service.class).map(Service::name).orElse("");
    }

    @Override
    public int serviceId() {
        return side.terms().serviceId();
    }

    @Override
    public String contract() {
        return side.terms().contract();
    }

    @Override
    public int contractId() {
        return catalog.id(ObjectKind.CONTRACT.key(contract()));
    }

    @Override
    public int typeId() {
        return catalog.id(ObjectKind.MESSAGE_TYPE.key(type()));
    }

    @Override
    public Validation validation() {
        return catalog.messageType(type()).map(MessageType::validation).orElse(Validation.NONE);
    }

    @Override
    public String toString() {
        return "ReceivedMessage[" + type() + ", number " + sequenceNumber() + " of dialog " + side.handle() + "]";
    }
}
