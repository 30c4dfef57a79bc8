package io.parley.adoption;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.function.Consumer;

/** Keeps what a host prints in a file under {@code target}, for when a test has failed. */
final class HostLog {
    private HostLog() {}

    static Consumer<String> of(String host) throws IOException {
        var file = new PrintStream(
                Files.newOutputStream(Manual.ROOT.resolve("adoption-tests/target/" + host + ".log")),
                true,
                StandardCharsets.UTF_8);
        return file::println;
    }
}
