package io.parley.engine.catalog;

import io.parley.engine.model.definition.QueueName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds a list of options, and quotes what goes into it. */
final class OptionList {
    private final List<String> options = new ArrayList<>();

    /** Adds the option unless its value is null. */
    <T> OptionList add(String start, @Nullable T value, Function<T, String> written) {
        if (value != null) {
            options.add(start + written.apply(value));
        }
        return this;
    }

    OptionList addIf(boolean wanted, String option) {
        return add("", wanted ? option : null, text -> text);
    }

    /** The options between two texts, or nothing if there are none. */
    String between(String before, String after) {
        return options.isEmpty() ? "" : before + String.join(", ", options) + after;
    }

    static String name(String name) {
        return "[" + name.replace("]", "]]") + "]";
    }

    static String name(QueueName name) {
        return name.bracketed();
    }

    /** A schema collection's name is stored as one text, with any schema before the first dot. */
    static String collection(String name) {
        int dot = name.indexOf('.');
        boolean qualified = dot > 0
                && dot < name.length() - 1
                && !name.substring(0, dot).equalsIgnoreCase(QueueName.DEFAULT_SCHEMA);
        return qualified ? name(new QueueName(name.substring(0, dot), name.substring(dot + 1))) : name(name);
    }

    static String string(String text) {
        return "N'" + text.replace("'", "''") + "'";
    }

    static String onOff(boolean on) {
        return on ? "ON" : "OFF";
    }
}
