package io.parley.engine.script.source;

import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The values of {@code $(name)}: those of {@code :setvar}, in any case, and then those from outside. */
public final class SqlcmdVariables {
    private final Map<String, String> set = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Function<String, @Nullable String> outside;

    public SqlcmdVariables(Function<String, @Nullable String> outside) {
        this.outside = outside;
    }

    /** Only what the script sets itself. */
    public static SqlcmdVariables none() {
        return new SqlcmdVariables(name -> null);
    }

    public SqlcmdVariables copy() {
        var copy = new SqlcmdVariables(outside);
        copy.set.putAll(set);
        return copy;
    }

    public void set(String name, @Nullable String value) {
        if (value == null) {
            set.remove(name);
        } else {
            set.put(name, value);
        }
    }

    @Nullable
    public String get(String name) {
        String value = set.get(name);
        if (value != null) {
            return value;
        }
        // A batch file or a file of variables that was saved on Windows leaves its CR at the end of each value.
        String given = outside.apply(name);
        return given != null && given.endsWith("\r") ? given.substring(0, given.length() - 1) : given;
    }
}
