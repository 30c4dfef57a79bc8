package io.parley.engine.dialog;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.DialogState;
import io.parley.engine.catalog.SuggestedSql;
import io.parley.engine.model.Limits;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import java.util.List;
import java.util.UUID;

/** The errors of wrong calls that several rules share, with Service Broker's numbers. */
public final class CallErrors {
    private CallErrors() {}

    public static BrokerException nullHandle() {
        return new BrokerException(8418, "The conversation handle is null; give the handle of a dialog.");
    }

    public static BrokerException nullGroup() {
        return new BrokerException(8420, "The conversation group is null; give the id of a group.");
    }

    public static BrokerException unknownHandle(UUID handle) {
        return new BrokerException(
                8426,
                "There is no dialog with the handle " + handle + "; it has ended, its BEGIN DIALOG was rolled back,"
                        + " or this is a conversation id and not a handle.");
    }

    public static BrokerException unknownGroup(UUID id) {
        return new BrokerException(
                8436,
                "There is no conversation group " + id + "; a group lasts only until all its dialogs have ended.");
    }

    public static BrokerException unknownQueue(String name, Catalog catalog) {
        return unknown(208, ObjectKind.QUEUE, name, catalog);
    }

    public static BrokerException unknown(int number, ObjectKind kind, String name, Catalog catalog) {
        // A queue's may have a schema and brackets.
        if (name.length() > (kind == ObjectKind.QUEUE ? 2 * Limits.NAME + "[].[]".length() : Limits.NAME)) {
            return new BrokerException(
                    number,
                    "The name of a " + kind.noun() + " has " + name.length() + " characters, and the limit is "
                            + Limits.NAME + "; it starts with '" + name.substring(0, Limits.NAME / 2) + "'.");
        }
        List<String> known = catalog.all(kind, Definition.class).stream()
                .map(Definition::name)
                .toList();
        return new BrokerException(
                number,
                "There is no " + kind.noun() + " '" + name + "'." + NearMisses.hint(name, known)
                        + " Correct the name, or add CREATE " + kind.words() + " to META-INF/broker.sql.");
    }

    public static BrokerException queueOff(int number, Queue queue) {
        return new BrokerException(number, whyOff(queue));
    }

    public static String whyOff(Queue queue) {
        String reason = queue.disabledReason() == null ? "" : " (" + queue.disabledReason() + ")";
        return SuggestedSql.runnable("Queue " + queue.name() + " is turned off" + reason
                + "; turn it on with ALTER QUEUE " + SuggestedSql.name(queue.queueName()) + " WITH STATUS = ON.");
    }

    public static BrokerException wrongState(int number, String verb, StoredSide side, long now) {
        DialogState state = side.state(now);
        String why = switch (state) {
            case DISCONNECTED_INBOUND -> "the other side has ended it; end this side too";
            case ERROR -> "it has failed or expired; receive its Error message, and end it";
            case STARTED_INBOUND -> "its first message has yet to arrive; try again then";
            default -> "this side has ended; begin a new dialog";
        };
        return new BrokerException(
                number, verb + " is not possible on dialog " + side.handle() + " in state " + state + ": " + why + ".");
    }

    /** What a direct SEND throws in the place of the Error that would have come back. */
    public static BrokerException thrown(BrokerError error) {
        return new BrokerException(-error.code(), error.description());
    }
}
