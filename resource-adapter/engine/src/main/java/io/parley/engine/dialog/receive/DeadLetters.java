package io.parley.engine.dialog.receive;

import io.parley.BrokerError;
import io.parley.DialogState;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Counter;
import io.parley.engine.model.DeadLetter;
import io.parley.engine.model.Envelope;
import io.parley.engine.model.Failure;
import io.parley.engine.model.Group;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Log;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.Trace;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sets messages aside. The letter takes over the message's body. */
public final class DeadLetters {
    public static final String NEVER_DELIVERED = "It was never delivered. ";

    private static final long NUMBERS_PER_MILLISECOND = 1000;

    private DeadLetters() {}

    /** A message that reached this side's queue. Returns the letter's id. */
    public static UUID unread(Operation op, StoredSide side, Envelope envelope, Failure failure) {
        UUID id = Handles.messageId(side.handle(), envelope.sequence());
        // The numbers of the broker's own messages start again on a side that was restored for a retry, and another
        // broker whose database has gone back in time can repeat a message.
        boolean mayBeTaken = envelope.sequence() < 0
                || (!side.standing().farIsLocal()
                        && op.storage().deadLetters().find(id).isPresent());
        return file(op, mayBeTaken ? UUID.randomUUID() : id, address(op, side), envelope, failure);
    }

    /** An Error that was received, and that no handler wanted. */
    public static void unhandled(Operation op, StoredSide side, Envelope envelope, String reason, BrokerError error) {
        unread(op, side, envelope, because(op, reason + ": " + error.description()));
        log(op, op.serviceName(side), side, 1, reason);
    }

    /** Where a message in this side's queue was going. */
    public static DeadLetter.Address address(Operation op, StoredSide side) {

        return new DeadLetter.Address(
                side.handle(),
                true,
                op.queueName(side),
                side.terms().farService(),
                op.serviceName(side),
                side.terms().contract(),
                side.groupId(),
                groupKey(op, side),
                groupKey(op, side.farHandle()));
    }

    /** Messages that this side sent, and that will never arrive. An EndDialog among them is not worth keeping. */
    public static void undelivered(Operation op, StoredSide sender, List<Envelope> envelopes, String reason) {
        unsent(op, sender, envelopes, NEVER_DELIVERED, reason);
    }

    /** Only the fate is logged. The reason may be an Error's description, which can quote a body. */
    public static void unsent(Operation op, StoredSide sender, List<Envelope> envelopes, String fate, String reason) {
        List<Envelope> kept = envelopes.stream()
                .filter(envelope -> envelope.payload().isError()
                        || !Payload.isReserved(envelope.payload().type()))
                .toList();
        if (kept.isEmpty()) {
            return;
        }
        var address = new DeadLetter.Address(
                sender.farHandle(),
                false,
                op.queueName(sender),
                op.serviceName(sender),
                sender.terms().farService(),
                sender.terms().contract(),
                null,
                groupKey(op, sender.farHandle()),
                groupKey(op, sender));
        var failure = because(op, fate + reason);
        kept.forEach(envelope -> file(op, address, withOwnNumber(op, sender, envelope), failure));
        log(op, address.toService(), sender, kept.size(), fate.strip());
    }

    /**
     * A side that was restored for a retry counts from 0 again. A message's id and its order in a retry follow from its
     * number, so what such a side sends is numbered on from the time.
     */
    private static Envelope withOwnNumber(Operation op, StoredSide sender, Envelope sent) {
        return sender.standing().state() == DialogState.DISCONNECTED_INBOUND
                ? new Envelope(op.now() * NUMBERS_PER_MILLISECOND + sent.sequence(), sent.enqueuedAt(), sent.payload())
                : sent;
    }

    public static @Nullable String groupKey(Operation op, StoredSide side) {
        Group group = side.standing().group();
        return group == null ? groupKey(op, side.handle()) : group.key();
    }

    private static @Nullable String groupKey(Operation op, UUID handle) {
        return op.storage().groupKeys().of(handle).orElse(null);
    }

    static void log(Operation op, String service, StoredSide side, int count, String reason) {
        if (count > 0) {
            op.transaction()
                    .completionActions()
                    .onCommit(() -> Log.DEAD_LETTERS.log(count, service, side.conversationId(), reason));
        }
    }

    /** For a reason that may quote a body, whose characters the database's encoding need not have. */
    public static Failure because(Operation op, String reason) {
        var failure = Failure.because(reason, op.now());
        return op.dialogs().store().storesAllOfUnicode() ? failure : failure.inAscii();
    }

    /** Files a letter for a message that has reached no queue. It is up to the caller to log that. */
    public static void file(Operation op, DeadLetter.Address address, Envelope envelope, Failure failure) {
        file(op, UUID.randomUUID(), address, envelope, failure);
    }

    private static UUID file(Operation op, UUID id, DeadLetter.Address address, Envelope envelope, Failure failure) {
        op.storage().deadLetters().insert(new DeadLetter(id, address, failure, envelope));
        op.transaction().count(Counter.DEAD_LETTERS_FILED, 1);
        Trace.MESSAGE_UNDELIVERABLE.emit(
                "Dead Letter", Handles.conversationId(address.handle()), address.toService(), id);
        return id;
    }
}
