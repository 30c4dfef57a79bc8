package io.parley.engine.admin.browse;

import java.util.UUID;

/**
 * Where one message is stored.
 *
 * @param id the handle that it is filed under, or a dead letter's id
 * @param number what tells it from the others under that handle
 */
public record MessageLocation(MessageArea area, UUID id, long number) {
    /** Where the console shows the message. */
    public String page() {
        return "messages/" + area + "/" + id + "/" + number;
    }
}
