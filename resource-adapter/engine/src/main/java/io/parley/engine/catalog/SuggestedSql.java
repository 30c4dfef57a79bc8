package io.parley.engine.catalog;

import io.parley.engine.model.definition.QueueName;

/** Writes users' names into a statement that a message suggests, so that it can be run as it is shown. */
public final class SuggestedSql {
    private SuggestedSql() {}

    public static String name(String name) {
        return escaped("[" + name.replace("]", "]]") + "]");
    }

    public static String name(QueueName queue) {
        return queue.toString().equals(queue.name()) ? name(queue.name()) : escaped(queue.bracketed());
    }

    public static String string(String text) {
        return escaped("'" + text.replace("'", "''") + "'");
    }

    /** A remedy, with the line that its statements need if a name had to be escaped. */
    public static String runnable(String remedy) {
        return remedy.contains(Export.ESCAPED_DOLLAR)
                ? remedy + " Begin the script with the line " + Export.SET_DOLLAR
                : remedy;
    }

    private static String escaped(String text) {
        return text.replace("$(", Export.ESCAPED_DOLLAR + "(");
    }
}
