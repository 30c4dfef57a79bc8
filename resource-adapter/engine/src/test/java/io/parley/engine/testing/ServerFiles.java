package io.parley.engine.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** The files of the tests' own servers. */
final class ServerFiles {
    private ServerFiles() {}

    /** Runs a server's removal at exit. This loads the class now, since exec:java closes its loader before that. */
    static void removeAtExit(Runnable removal) {
        Runtime.getRuntime().addShutdownHook(new Thread(removal, "remove-server"));
    }

    /** Deletes a folder with all that is in it, if it is there, and tells of a failure. */
    static void delete(Path folder) {
        try (Stream<Path> files = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        } catch (IOException e) {
            System.err.println(folder + " could not be deleted: " + e);
        }
    }
}
