package io.parley.it.harness;

import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a server has logged since a moment. */
public final class ServerLog {
    private static final Pattern ERROR = Pattern.compile("\\S+ \\S+ (ERROR|SEVERE|FATAL) .*");
    private static final Pattern STARTED = Pattern.compile("WFLYSRV002[56]");

    private final ServerSetup server;
    private final int skipped;

    private ServerLog(ServerSetup server, int skipped) {
        this.server = server;
        this.skipped = skipped;
    }

    public static ServerLog fromNow(ServerSetup server) {
        return new ServerLog(server, read(server).size());
    }

    public static ServerLog all(ServerSetup server) {
        return new ServerLog(server, 0);
    }

    public List<String> lines() {
        return read(server).stream().skip(skipped).toList();
    }

    public List<String> errors() {
        return lines().stream().filter(ERROR.asMatchPredicate()).toList();
    }

    static long starts(ServerSetup server) {
        return read(server).stream().filter(STARTED.asPredicate()).count();
    }

    // The server begins a new file at midnight, and names the old one by its date.
    private static List<String> read(ServerSetup server) {
        Path current = server.log();
        try (Stream<Path> files = Files.list(current.getParent())) {
            var lines = new ArrayList<String>();
            for (Path file : files.filter(log -> log.toString().startsWith(current.toString()))
                    .sorted(Comparator.comparing((Path log) -> log.equals(current))
                            .thenComparing(Path::toString))
                    .toList()) {
                lines.addAll(Files.readAllLines(file, StandardCharsets.ISO_8859_1));
            }
            return lines;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
