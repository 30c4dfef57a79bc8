package io.parley.console.text;

import jakarta.json.bind.Jsonb;
import jakarta.json.bind.JsonbBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** An answer that comes a line of JSON at a time. */
public final class JsonLines {
    private static final Jsonb JSON = JsonbBuilder.create();

    private JsonLines() {}

    /** Sends the line at once. It throws if the reader has gone. */
    public static void write(OutputStream out, Object line) throws IOException {
        out.write((JSON.toJson(line) + "\n").getBytes(StandardCharsets.UTF_8));
        out.flush();
    }
}
