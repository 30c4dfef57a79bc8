package io.parley.engine.dialog;

import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.engine.dialog.receive.ReceivedMessageView;
import io.parley.engine.model.Group;
import io.parley.engine.model.StoredSide;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A conversation group as applications see it. */
public final class GroupHandle implements ConversationGroup {
    private final Dialogs dialogs;
    private final UUID id;
    private final @Nullable Group known;

    public GroupHandle(Dialogs dialogs, UUID id) {
        this.dialogs = dialogs;
        this.id = id;
        this.known = null;
    }

    public GroupHandle(Dialogs dialogs, Group group) {
        this.dialogs = dialogs;
        this.id = group.id();
        this.known = group;
    }

    @Override
    public UUID id() {
        return id;
    }

    @Override
    public Optional<String> key() {
        Group group = known != null
                ? known
                : dialogs.call(op -> op.storage().allSides().findGroup(id))
                        .orElseThrow(() -> CallErrors.unknownGroup(id));
        return Optional.ofNullable(group.key());
    }

    @Override
    public List<Dialog> dialogs() {
        return dialogs.call(op ->
                open(op).<Dialog>map(side -> new DialogHandle(dialogs, side)).toList());
    }

    @Override
    public List<ReceivedMessage> retained() {
        return dialogs.call(op -> open(op).flatMap(
                        side -> op.storage().retained().of(side.handle(), Integer.MAX_VALUE).stream()
                                .map(copy -> ReceivedMessageView.of(op, side, copy)))
                .sorted(Comparator.comparingLong(ReceivedMessage::queuingOrder))
                .toList());
    }

    private Stream<StoredSide> open(Operation op) {
        List<StoredSide> sides = op.sides().inGroup(id);
        if (sides.isEmpty() && known == null) {
            throw CallErrors.unknownGroup(id);
        }
        sides.stream().limit(1).forEach(side -> dialogs.permits().requireSide(op, side.handle()));
        return sides.stream().filter(side -> !side.hasEnded());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof GroupHandle that && id.equals(that.id);
    }

    @Override
    public int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "ConversationGroup[" + id + "]";
    }
}
