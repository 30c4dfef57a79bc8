package io.parley.adoption;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The distribution, unpacked once in a folder outside the checkout. */
final class Archive {
    static final String VERSION = System.getProperty("parley.build.version");

    private static final Path HOME = unpack();

    private Archive() {}

    static Path file(String path) {
        return HOME.resolve(path);
    }

    /** Defines the command {@code parley}. */
    static String parley() {
        return CommandRunner.alias("parley", file("bin/parley"));
    }

    // The JDK's own tools would not keep the command executable.
    private static Path unpack() {
        try {
            Path folder = Files.createTempDirectory("parley unpacked");
            Path zip = Manual.ROOT.resolve("distribution/target/parley-" + VERSION + ".zip");
            var shell = new CommandRunner(folder, Map.of("ZIP", zip.toString(), "FOLDER", folder.toString()));
            Runtime.getRuntime().addShutdownHook(new Thread(() -> shell.run("rm -r \"$FOLDER\"")));
            shell.run("unzip -q \"$ZIP\"");
            return folder.resolve("parley-" + VERSION);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
