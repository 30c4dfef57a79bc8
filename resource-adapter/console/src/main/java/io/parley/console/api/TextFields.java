package io.parley.console.api;

import io.parley.console.security.Problem;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the body of a request that destroys something. A field that was passed over could make it destroy more. */
final class TextFields {
    private TextFields() {}

    static Map<String, String> of(@Nullable Map<String, Object> fields, Collection<String> names) {
        if (fields == null
                || fields.isEmpty()
                || !names.containsAll(fields.keySet())
                || !fields.values().stream().allMatch(String.class::isInstance)) {
            throw new Problem.Raised(400, "Give one or more of " + names + " as text, and nothing else.");
        }
        return fields.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, field -> (String) field.getValue()));
    }
}
