package io.parley.engine.model.definition;

import java.util.Locale;

/** The kinds of definition, in an order in which each refers only to earlier ones, but for a user's certificate. */
public enum ObjectKind {
    USER(false),
    CERTIFICATE(false),
    LOGIN(false),
    XML_SCHEMA_COLLECTION(false),
    MESSAGE_TYPE(true),
    CONTRACT(true),
    QUEUE(false),
    SERVICE(true),
    BROKER_PRIORITY(false),
    EVENT_NOTIFICATION(false),
    TOPIC(false),
    SUBSCRIPTION(false),
    SCHEDULE(false),
    ROUTE(false),
    REMOTE_SERVICE_BINDING(false),
    ENDPOINT(false),
    PERMISSION(true);

    private final boolean exactNames;

    ObjectKind(boolean exactNames) {
        this.exactNames = exactNames;
    }

    /** Whether case matters in the names of this kind. */
    public boolean hasExactNames() {
        return exactNames;
    }

    /** The kind as DDL spells it. */
    public String words() {
        return name().replace('_', ' ');
    }

    /** The kind as a sentence spells it. */
    public String noun() {
        return words().toLowerCase(Locale.ROOT).replace("xml", "XML");
    }

    /** The key of the object of this kind with this name. Queues have {@link QueueName#key()} instead. */
    public ObjectKey key(String name) {
        return new ObjectKey(this, exactNames ? name : name.toLowerCase(Locale.ROOT));
    }
}
