package io.parley.engine.model.definition;

import io.parley.MessageTypes;
import io.parley.Validation;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The definitions that every broker starts with. */
public final class BuiltIns {
    public static final String DEFAULT_CONTRACT = "DEFAULT";
    public static final String NOTIFICATION_CONTRACT =
            "http://schemas.microsoft.com/SQL/Notifications/PostEventNotification";
    /** Nothing is ever sent on it. It is here so that scripts which name it can be applied. */
    public static final String QUERY_NOTIFICATION_CONTRACT =
            "http://schemas.microsoft.com/SQL/Notifications/PostQueryNotification";

    public static final String NOTIFICATION_SERVICE =
            "http://schemas.microsoft.com/SQL/Notifications/EventNotificationService";
    public static final QueueName NOTIFICATION_QUEUE = QueueName.of("EventNotificationErrorsQueue");

    /** Where the sending sides of channels receive. */
    public static final QueueName CHANNEL_QUEUE = QueueName.of("ServiceBrokerQueue");

    /** Scripts tell their own objects from the built-in ones by this number, as in SQL Server. */
    public static final int FIRST_USER_ID = 65_536;

    private static final String QUERY_NOTIFICATION = "http://schemas.microsoft.com/SQL/Notifications/QueryNotification";
    private static final List<Definition> FIXED = List.of(
            new MessageType(MessageTypes.DEFAULT, null, Validation.NONE, null),
            new MessageType(MessageTypes.END_DIALOG, null, Validation.EMPTY, null),
            new MessageType(MessageTypes.ERROR, null, Validation.WELL_FORMED_XML, null),
            new MessageType(MessageTypes.DIALOG_TIMER, null, Validation.EMPTY, null),
            new MessageType(MessageTypes.EVENT_NOTIFICATION, null, Validation.WELL_FORMED_XML, null),
            new Contract(DEFAULT_CONTRACT, null, Map.of(MessageTypes.DEFAULT, Contract.SentBy.ANY)),
            new Contract(
                    NOTIFICATION_CONTRACT, null, Map.of(MessageTypes.EVENT_NOTIFICATION, Contract.SentBy.INITIATOR)),
            new MessageType(QUERY_NOTIFICATION, null, Validation.WELL_FORMED_XML, null),
            new Contract(QUERY_NOTIFICATION_CONTRACT, null, Map.of(QUERY_NOTIFICATION, Contract.SentBy.INITIATOR)),
            Queue.named(NOTIFICATION_QUEUE),
            new Service(NOTIFICATION_SERVICE, null, NOTIFICATION_QUEUE, Set.of()),
            Queue.named(CHANNEL_QUEUE));

    private static final Set<ObjectKey> FIXED_KEYS =
            FIXED.stream().map(Definition::key).collect(Collectors.toUnmodifiableSet());

    private BuiltIns() {}

    /** Adds the built-in definitions to a catalog. */
    public static Catalog addTo(Catalog catalog) {
        Catalog filled = catalog;
        for (Definition definition : FIXED) {
            filled = filled.with(definition);
        }
        return filled.numberingFrom(FIRST_USER_ID).with(Route.AUTO_CREATED_LOCAL);
    }

    /** Whether the object is one that can be neither altered nor dropped. */
    public static boolean isFixed(ObjectKey key) {
        return FIXED_KEYS.contains(key);
    }
}
