package io.parley.engine.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message that was set aside, with all that is needed to give it another try. */
public record DeadLetter(UUID id, Address address, Failure failure, Envelope envelope) {
    /**
     * Where the message was going.
     *
     * @param handle the side that should have received it
     * @param arrived whether it had reached that side's queue
     * @param queue the name that it is filed under
     * @param groupId the receiving side's group, if it had one
     * @param farGroupKey the group key of the side that sent it
     */
    public record Address(
            UUID handle,
            boolean arrived,
            String queue,
            String fromService,
            String toService,
            String contract,
            @Nullable UUID groupId,
            @Nullable String groupKey,
            @Nullable String farGroupKey) {}
}
