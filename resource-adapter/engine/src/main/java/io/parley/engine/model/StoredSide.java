package io.parley.engine.model;

import io.parley.DialogState;
import io.parley.Side;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One side of a dialog, as it was read. */
public record StoredSide(
        Terms terms,
        Standing standing,
        Counters counters,
        @Nullable Signal signal) {
    /** What is fixed when the side is created. */
    public record Terms(
            UUID handle,
            int serviceId,
            String contract,
            String farService,
            int priority,
            long expiresAt,
            boolean encrypted) {}

    /**
     * What changes now and then.
     *
     * @param group null once closed
     * @param state as this side last left it; see {@link StoredSide#state(long)}
     * @param farIsLocal whether the peer's side has been created in this broker
     * @param transmitting whether messages wait in the transmission queue, so that later ones must go there too
     */
    public record Standing(
            @Nullable Group group,
            int queueId,
            DialogState state,
            @Nullable UUID farBroker,
            boolean farIsLocal,
            boolean transmitting) {}

    /**
     * What changes with every message.
     *
     * @param send the next sequence number to send
     * @param receive the next one to receive
     * @param outOfBand how many places below the peer's Error have been given out
     */
    public record Counters(long send, long receive, long outOfBand) {
        public static final Counters ZERO = new Counters(0, 0, 0);
    }

    /** The state, with the peer's signal and the lifetime taken into account. */
    public DialogState state(long now) {
        return state(standing.state, signal, now >= terms.expiresAt);
    }

    /** The state of a side that was last left in {@code left}. */
    public static DialogState state(DialogState left, @Nullable Signal signal, boolean expired) {
        if (hasEnded(left) || left == DialogState.ERROR) {
            return left;
        }
        if (signal != null) {
            return signal == Signal.ENDED ? DialogState.DISCONNECTED_INBOUND : DialogState.ERROR;
        }
        return expired ? DialogState.ERROR : left;
    }

    /** Whether SEND is allowed. */
    public boolean canSend(long now) {
        DialogState state = state(now);
        return state == DialogState.STARTED_OUTBOUND || state == DialogState.CONVERSING;
    }

    /** Whether this side has said END. */
    public boolean hasEnded() {
        return hasEnded(standing.state);
    }

    private static boolean hasEnded(DialogState state) {
        return state == DialogState.CLOSED || state == DialogState.DISCONNECTED_OUTBOUND;
    }

    public boolean isClosed() {
        return standing.state == DialogState.CLOSED;
    }

    public UUID handle() {
        return terms.handle;
    }

    public UUID farHandle() {
        return Handles.peer(terms.handle);
    }

    public UUID conversationId() {
        return Handles.conversationId(terms.handle);
    }

    public Side side() {
        return Handles.side(terms.handle);
    }

    public int queueId() {
        return standing.queueId;
    }

    /** The group of a side that is not closed. */
    public Group group() {
        return Objects.requireNonNull(standing.group, "a closed side has no group");
    }

    /** Null once closed. */
    public @Nullable UUID groupId() {
        return standing.group == null ? null : standing.group.id();
    }

    /** The place of the next retried dead letter. */
    public long nextRetryPlace() {
        return StoredMessage.FIRST_RETRY_PLACE + counters.outOfBand;
    }

    /** The place of the next timer or broker Error. */
    public long nextOutOfBandPlace() {
        return StoredMessage.PEER_ERROR_PLACE - 1 - counters.outOfBand;
    }

    public StoredSide in(DialogState state) {
        Standing s = standing;
        Group group = state == DialogState.CLOSED ? null : s.group;
        return with(new Standing(group, s.queueId, state, s.farBroker, s.farIsLocal, s.transmitting));
    }

    public StoredSide movedTo(Group group, int queueId) {
        Standing s = standing;
        return with(new Standing(group, queueId, s.state, s.farBroker, s.farIsLocal, s.transmitting));
    }

    public StoredSide onQueue(int queueId) {
        Standing s = standing;
        return with(new Standing(s.group, queueId, s.state, s.farBroker, s.farIsLocal, s.transmitting));
    }

    public StoredSide linkedTo(UUID farBroker, boolean local) {
        Standing s = standing;
        return with(new Standing(s.group, s.queueId, s.state, farBroker, local, s.transmitting));
    }

    public StoredSide transmitting(boolean transmitting) {
        Standing s = standing;
        return with(new Standing(s.group, s.queueId, s.state, s.farBroker, s.farIsLocal, transmitting));
    }

    public StoredSide afterSending(int count) {
        return with(new Counters(counters.send + count, counters.receive, counters.outOfBand));
    }

    public StoredSide expecting(long receive) {
        return with(new Counters(counters.send, receive, counters.outOfBand));
    }

    public StoredSide afterOutOfBand() {
        return with(new Counters(counters.send, counters.receive, counters.outOfBand + 1));
    }

    public StoredSide signalled(@Nullable Signal changed) {
        return new StoredSide(terms, standing, counters, changed);
    }

    private StoredSide with(Standing changed) {
        return new StoredSide(terms, changed, counters, signal);
    }

    private StoredSide with(Counters changed) {
        return new StoredSide(terms, standing, changed, signal);
    }

    /** Whether its holder has changed anything that must be stored. */
    public boolean differsFrom(StoredSide before) {
        return !standing.equals(before.standing) || !counters.equals(before.counters);
    }
}
