package io.parley.engine.admin.browse;

import io.parley.Side;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/**
 * What is still known of one dialog. A side is missing from {@code parties} if it is in another broker, has gone, or
 * has yet to be created.
 */
public record DialogHistory(
        UUID conversationId,
        String initiator,
        String target,
        String contract,
        Map<Side, NamedSide> parties,
        List<Step> steps) {
    public String service(Side side) {
        return side == Side.INITIATOR ? initiator : target;
    }

    /** A line of the history. */
    public sealed interface Step {}

    /**
     * A message that is stored.
     *
     * @param copies where it and its retained copies lie
     */
    public record Stored(Side sender, BrowsedMessage message, Set<MessageLocation> copies) implements Step {}

    /**
     * A run of sequence numbers with no message to show.
     *
     * @param leftOut whether some are stored, and there are too many to list; otherwise all have gone
     */
    public record Gap(Side sender, long first, long count, boolean leftOut) implements Step {}

    /** A gap in each direction. The broker no longer knows, or does not show, how their messages took turns. */
    public record Turns(Gap ofInitiator, Gap ofTarget) implements Step {}
}
