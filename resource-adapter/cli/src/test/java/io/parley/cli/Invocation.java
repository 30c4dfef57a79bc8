package io.parley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.cli.output.Streams;
import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/** One run of the command, in this JVM. */
record Invocation(int exit, String out, String err) {
    static Invocation of(Map<String, String> environment, String input, Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        var streams = new Streams(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                new PrintWriter(out),
                new PrintWriter(err),
                environment,
                false);
        int exit = Parley.execute(
                streams, Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        assertThat(err.toString()).doesNotContain("\tat ", "internal error");
        return new Invocation(exit, out.toString(), err.toString());
    }

    static Invocation of(Object... arguments) {
        return of(Map.of(), "", arguments);
    }

    Invocation succeeded() {
        assertThat(exit).as(err).isZero();
        return this;
    }
}
