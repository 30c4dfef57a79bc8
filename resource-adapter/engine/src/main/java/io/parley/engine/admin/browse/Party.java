package io.parley.engine.admin.browse;

import io.parley.DialogSide;
import io.parley.DialogState;
import io.parley.engine.dialog.Beginning;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Group;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One side of a dialog, with the names that it stands for.
 *
 * @param expiresAt null if the dialog was given no lifetime
 */
public record Party(
        Endpoint endpoint,
        String service,
        String queue,
        DialogState state,
        @Nullable Instant expiresAt) {
    static Party of(Operation op, Endpoint endpoint) {
        Endpoint.Terms terms = endpoint.terms();
        return new Party(
                endpoint,
                op.serviceName(endpoint),
                op.queueName(endpoint),
                endpoint.state(op.now()),
                Beginning.hasLifetime(terms, op.now()) ? Instant.ofEpochMilli(terms.expiresAt()) : null);
    }

    /** As the API gives it. A time of 0 is not known. */
    public DialogSide summary(long begunAt) {
        Group group = endpoint.standing().group();
        return new DialogSide(
                endpoint.conversationId(),
                endpoint.handle(),
                endpoint.side(),
                service,
                farService(),
                contract(),
                state,
                group == null ? null : group.key(),
                endpoint.counters().send(),
                endpoint.counters().receive(),
                begunAt == 0 ? null : Instant.ofEpochMilli(begunAt),
                expiresAt);
    }

    public String farService() {
        return endpoint.terms().farService();
    }

    public String contract() {
        return endpoint.terms().contract();
    }
}
