package io.parley.engine.admin.failures;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.dialog.Operation;
import io.parley.engine.dialog.send.Arrivals;
import io.parley.engine.model.Handles;
import io.parley.engine.model.Payload;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/** Acts on failures that are named by their ids, on all of them or none. */
public record NamedFailures(Dialogs dialogs) {
    private static final int MOST_NAMED = 3;

    public void apply(Remedy remedy, Collection<UUID> ids) {
        List<UUID> distinct = ids.stream().distinct().toList();
        if (distinct.isEmpty()) {
            return;
        }
        dialogs.run(op -> {
            String named = distinct.stream()
                    .limit(MOST_NAMED)
                    .map(id -> described(find(op, id)))
                    .collect(Collectors.joining(", "));
            String more = distinct.size() > MOST_NAMED ? " and " + (distinct.size() - MOST_NAMED) + " more" : "";
            remedy.applyTo(choose(op, distinct));
            dialogs.auditTrail().record(op, remedy.verb() + " " + named + more, distinct.size());
        });
    }

    /** Retries a message with another body, and keeps the original beside the audit's entry. */
    public void correct(UUID id, Body body) {
        dialogs.run(op -> {
            op.storage().failures().find(id).ifPresent(seen -> op.sides().lock(seen.handle()));
            FailedMessageView failed = find(op, id);
            Payload corrected = corrected(op, failed, body);
            LockedFailures chosen = choose(op, List.of(id));
            if (!chosen.hasFailedAt(failed.failure().failedAt())) {
                throw unknown(id);
            }
            UUID entry = dialogs.auditTrail().recordCorrection(op, "retry with a corrected body " + described(failed));
            op.storage()
                    .originals()
                    .insert(
                            entry,
                            failed.address(),
                            failed.envelope(),
                            Bodies.copy(op, corrected).body());
            chosen.replace(corrected);
            chosen.retry();
        });
    }

    private static Payload corrected(Operation op, FailedMessageView failed, Body body) {
        Payload original = failed.envelope().payload();
        if (Payload.isReserved(original.type())) {
            throw new BrokerException(
                    "Message " + failed.id() + " is one of the broker's own, whose bodies cannot be corrected.");
        }
        String contentType = original.body().contentType();
        Payload corrected = original.withBody(Bodies.store(
                op, body.contentType().isEmpty() && contentType != null ? body.withContentType(contentType) : body));
        var sender = Handles.side(Handles.peer(failed.address().handle()));
        Arrivals.refusal(op, failed.contract(), sender, corrected).ifPresent(error -> {
            throw new BrokerException(Math.abs(error.code()), error.description() + " Nothing was changed.");
        });
        return corrected;
    }

    private static LockedFailures choose(Operation op, List<UUID> ids) {
        return new LockedFailures(op, ids, any -> true, id -> {
            throw unknown(id);
        });
    }

    private static FailedMessageView find(Operation op, UUID id) {
        return FailedMessages.find(op, id).orElseThrow(() -> unknown(id));
    }

    /** An id says nothing once its message has gone, so the audit also says which message it was. */
    private static String described(FailedMessageView failed) {
        return "message " + failed.id() + " (" + failed.envelope().payload().type() + " #" + failed.sequenceNumber()
                + " of conversation " + failed.conversationId() + ", queue " + failed.queue() + ")";
    }

    private static BrokerException unknown(UUID id) {
        return new BrokerException("There is no failing message or dead letter with the id " + id
                + "; it may have been handled, retried or discarded since. Nothing was changed.");
    }
}
