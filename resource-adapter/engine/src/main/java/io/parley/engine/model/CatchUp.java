package io.parley.engine.model;

/**
 * How far a subscription has got in its topic's history.
 *
 * @param since it passes over what was published before this time
 * @param number with the item, the place of the last message that it has looked at
 * @param end the number from which messages were published after the subscription was made
 */
public record CatchUp(int subscriptionId, int topicId, long since, long number, int item, long end) {
    public static CatchUp starting(int subscriptionId, int topicId, long since, long end) {
        return new CatchUp(subscriptionId, topicId, since, -1, 0, end);
    }

    /** One for no subscription, before which all of a topic's history lies. */
    public static CatchUp ofEverything(int topicId) {
        return starting(0, topicId, 0, Long.MAX_VALUE);
    }

    public CatchUp past(long reachedNumber, int reachedItem) {
        return new CatchUp(subscriptionId, topicId, since, reachedNumber, reachedItem, end);
    }
}
