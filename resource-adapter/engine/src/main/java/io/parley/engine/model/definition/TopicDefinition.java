package io.parley.engine.model.definition;

import java.util.concurrent.TimeUnit;

/**
 * A TOPIC. Its messages are sent from this service, on this contract.
 *
 * @param retentionMinutes for how long it keeps each message; 0 if it has no history
 */
public record TopicDefinition(String name, String service, String contract, int retentionMinutes)
        implements Definition {
    public boolean hasHistory() {
        return retentionMinutes > 0;
    }

    /** The time of publication from which messages are still kept. */
    public long keptSince(long now) {
        return now - TimeUnit.MINUTES.toMillis(retentionMinutes) + 1;
    }

    @Override
    public ObjectKey key() {
        return ObjectKind.TOPIC.key(name);
    }
}
