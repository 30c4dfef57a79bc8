package io.parley.engine.admin.browse;

import io.parley.Message;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.dialog.Dialogs;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.internal.ExactText;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns what is stored back into a message. */
public final class SentMessages {
    private SentMessages() {}

    public static Message of(Dialogs dialogs, Payload payload) {
        // An outbox row or another broker may have brought text that a Message refuses.
        Map<String, String> headers = new LinkedHashMap<>();
        Headers.decode(payload.headers())
                .forEach((name, value) -> headers.put(ExactText.ENCODED.mended(name), ExactText.ENCODED.mended(value)));
        Message message =
                Message.of(payload.type(), Bodies.open(dialogs, payload.body())).withHeaders(headers);
        return payload.key() == null ? message : message.withKey(ExactText.STORED.mended(payload.key()));
    }
}
