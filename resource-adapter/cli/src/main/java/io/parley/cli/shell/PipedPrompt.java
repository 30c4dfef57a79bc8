package io.parley.cli.shell;

import io.parley.BrokerException;
import io.parley.cli.output.Streams;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Lines from another program, which is shown no prompt. */
public final class PipedPrompt implements Prompt {
    private final BufferedReader lines;

    private final Charset encoding;

    public PipedPrompt(Streams streams, Charset encoding) {
        this.encoding = encoding;
        lines = new BufferedReader(new InputStreamReader(streams.in(), encoding.newDecoder()));
    }

    @Override
    public @Nullable String readLine(String prompt) {
        try {
            return lines.readLine();
        } catch (IOException e) {
            throw new BrokerException(
                    "Standard input cannot be read as " + encoding
                            + "; name its encoding by --encoding, or give a saved script to run.",
                    e);
        }
    }
}
