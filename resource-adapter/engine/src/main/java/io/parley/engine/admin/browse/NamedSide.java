package io.parley.engine.admin.browse;

import io.parley.DialogSide;
import io.parley.DialogState;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Group;
import io.parley.engine.model.StoredSide;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One side of a dialog, with the names that it stands for.
 *
 * @param expiresAt null if the dialog was given no lifetime
 */
public record NamedSide(
        StoredSide stored,
        String service,
        String queue,
        DialogState state,
        @Nullable Instant expiresAt) {
    static NamedSide of(Operation op, StoredSide stored) {
        StoredSide.Terms terms = stored.terms();
        return new NamedSide(
                stored,
                op.serviceName(stored),
                op.queueName(stored),
                stored.state(op.now()),
                Beginning.hasLifetime(terms, op.now()) ? Instant.ofEpochMilli(terms.expiresAt()) : null);
    }

    /** As the API gives it. A time of 0 is not known. */
    public DialogSide summary(long begunAt) {
        Group group = stored.standing().group();
        return new DialogSide(
                stored.conversationId(),
                stored.handle(),
                stored.side(),
                service,
                farService(),
                contract(),
                state,
                group == null ? null : group.key(),
                stored.counters().send(),
                stored.counters().receive(),
                begunAt == 0 ? null : Instant.ofEpochMilli(begunAt),
                expiresAt);
    }

    public String farService() {
        return stored.terms().farService();
    }

    public String contract() {
        return stored.terms().contract();
    }
}
