package io.parley.cli;

import io.parley.cli.output.Streams;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.source.FileOrder;
import io.parley.engine.script.source.ScriptSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds and reads the scripts that the command line names. */
final class ScriptFiles {
    private ScriptFiles() {}

    /**
     * Reads files as they are, folders for their {@code .sql} files at any depth, and {@code -} as standard input.
     *
     * @param unreadable told of each that cannot be read
     */
    static List<ScriptSource> read(List<Path> paths, Charset encoding, Streams streams, Consumer<Finding> unreadable) {
        Set<Path> seen = new HashSet<>();
        List<ScriptSource> sources = new ArrayList<>();
        for (Path path : paths) {
            try {
                for (Path file : Files.isDirectory(path) ? scriptsIn(path) : List.of(path)) {
                    if (seen.add(file.toAbsolutePath().normalize())) {
                        read(file, streams, unreadable).ifPresent(source -> sources.add(source.withEncoding(encoding)));
                    }
                }
            } catch (IOException | UncheckedIOException e) {
                unreadable.accept(error(path, "It cannot be read: " + e.getMessage()));
            } catch (ScriptException e) {
                e.errors().forEach(unreadable);
            }
        }
        return sources;
    }

    /** The same, but throws unless all can be read. */
    static List<ScriptSource> readAll(List<Path> paths, Charset encoding, Streams streams) {
        List<Finding> errors = new ArrayList<>();
        List<ScriptSource> sources = read(paths, encoding, streams, errors::add);
        ScriptException.throwIfAny(errors);
        return sources;
    }

    private static Optional<ScriptSource> read(Path file, Streams streams, Consumer<Finding> unreadable)
            throws IOException {
        try {
            return Optional.of(
                    file.toString().equals("-")
                            ? ScriptSource.typed("stdin", streams.in().readNBytes(ScriptSource.MAX_SIZE + 1), 1)
                            : ScriptSource.read(file));
        } catch (ScriptException e) {
            e.errors().forEach(unreadable);
            return Optional.empty();
        }
    }

    private static List<Path> scriptsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            List<Path> scripts = files.filter(file -> Files.isRegularFile(file)
                            && isScript(file.getFileName().toString()))
                    .sorted(Comparator.comparing(Path::toString, FileOrder.BY_NAME))
                    .toList();
            if (scripts.isEmpty()) {
                throw new ScriptException(
                        List.of(error(folder, "The folder has no .sql files; name the scripts themselves.")), null);
            }
            return scripts;
        }
    }

    /** A name that starts with ._ is what macOS keeps beside a file in an archive. */
    private static boolean isScript(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".sql") && !name.startsWith("._");
    }

    private static Finding error(Path path, String message) {
        return Finding.of(Finding.Kind.ERROR, ScriptPosition.startOf(path.toString()), message);
    }
}
