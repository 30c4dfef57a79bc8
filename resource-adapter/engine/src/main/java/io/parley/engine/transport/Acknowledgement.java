package io.parley.engine.transport;

import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.MessageStamps;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.model.StoredSide;
import io.parley.engine.store.transport.OutgoingMessages;
import io.parley.engine.transport.wire.Wire.Content;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the peer says that it has stored, checked against what this side has sent. */
sealed interface Acknowledgement {
    /** It has been recorded before, or is about messages that have been withdrawn. */
    record NothingNew() implements Acknowledgement {}

    /** The peer has this side's very messages, up to the position. */
    record Confirmed(DialogPosition position, RemoteDialog.Delivered delivered) implements Acknowledgement {}

    /** The peer has messages that this side's database has lost. */
    record Contradicted() implements Acknowledgement {}

    /** Judges what a packet says. The side is null if it has gone. */
    static Acknowledgement of(
            Content content, RemoteDialog remote, @Nullable StoredSide side, OutgoingMessages outgoing) {
        DialogPosition position = Packets.decode(content.getReceived());
        RemoteDialog.Delivered before = remote.far().delivered();
        if (side == null || !new DialogPosition(before.count(), 0).isBefore(position)) {
            return new NothingNew();
        }
        if (new DialogPosition(side.counters().send(), 0).isBefore(position)) {
            return new Contradicted();
        }
        long count = position.sequence();
        List<OutgoingMessages.Stub> around =
                outgoing.stubs(side.handle(), Math.max(count - 1, before.count()), count + 1);
        OutgoingMessages.Stub whole = numbered(around, count - 1);
        OutgoingMessages.Stub begun = numbered(around, count);
        OutgoingMessages.Stub last = position.fragment() > 0 ? begun : whole;
        if (last == null || (whole == null && count > before.count())) {
            return new NothingNew();
        }
        long stamp = content.getReceivedStamp();
        // A peer that has let go of a message that it had in part still names that one.
        boolean same = !MessageStamps.differ(last.stamp(), stamp) || (begun != null && begun.stamp() == stamp);
        boolean within = position.fragment() == 0 || (long) position.fragment() * Pieces.FRAGMENT < last.bodyLength();
        return same && within
                ? new Confirmed(position, whole == null ? before : new RemoteDialog.Delivered(count, whole.stamp()))
                : new Contradicted();
    }

    private static OutgoingMessages.@Nullable Stub numbered(List<OutgoingMessages.Stub> stubs, long sequence) {
        return stubs.stream()
                .filter(stub -> stub.sequence() == sequence)
                .findFirst()
                .orElse(null);
    }
}
