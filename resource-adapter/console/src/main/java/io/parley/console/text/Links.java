package io.parley.console.text;

import io.parley.engine.admin.browse.BrowsedMessage;
import io.parley.engine.admin.browse.MessageLocation;
import io.parley.engine.model.definition.ObjectKind;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The addresses of pages, from the console's root. Names go in the query, since most hold slashes. */
public final class Links {
    private Links() {}

    /** A path with parameters, given as names and values; those that are null are left out. */
    public static String to(String path, @Nullable Object... parameters) {
        var query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int i = 0; i < parameters.length; i += 2) {
            Object value = parameters[i + 1];
            if (value != null) {
                query.add(parameters[i] + "=" + URLEncoder.encode(value.toString(), StandardCharsets.UTF_8));
            }
        }
        return path + query;
    }

    public static String queue(String name) {
        return to("queue", "name", name);
    }

    public static String dialog(UUID id) {
        return to("dialog", "id", id);
    }

    public static String diagnose(String from, String to) {
        return to("diagnose", "from", from, "to", to);
    }

    public static String failure(UUID id) {
        return "failures/" + id;
    }

    public static String message(MessageLocation location) {
        return location.page();
    }

    /** A message that is failing is shown with its failure. */
    public static String message(BrowsedMessage message) {
        return message.page();
    }

    public static String definition(ObjectKind kind, String name) {
        return to("definitions", "kind", kind, "name", name);
    }
}
