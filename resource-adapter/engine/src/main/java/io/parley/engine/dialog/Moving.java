package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.engine.model.Group;
import io.parley.engine.model.StoredSide;
import java.util.UUID;

/** MOVE CONVERSATION (GRP-6). Messages are kept under the side's handle, so they follow by themselves. */
final class Moving {
    private Moving() {}

    static StoredSide move(Operation op, UUID handle, UUID groupId) {
        StoredSide side = op.lock(handle);
        if (side.hasEnded()) {
            throw CallErrors.wrongState(8438, "MOVE CONVERSATION", side, op.now());
        }
        Group group = op.sides().lockGroup(groupId).orElseThrow(() -> CallErrors.unknownGroup(groupId));
        if (group.serviceId() != side.terms().serviceId()) {
            throw new BrokerException(
                    8439,
                    "Conversation group " + groupId + " belongs to another service than '" + op.serviceName(side)
                            + "'; move dialog " + handle + " to a group of its own service.");
        }
        StoredSide moved = side.movedTo(group, side.queueId());
        op.messages().settle(side, moved, op.now());
        op.sides().dropGroupIfEmpty(side.group().id());
        return moved;
    }
}
