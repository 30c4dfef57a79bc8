package io.parley.engine.script.source;

import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.internal.ByteOrderMark;
import io.parley.internal.ExactText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bytes of one script, and the way to the files that it names. */
public final class ScriptSource {
    /** The largest script, in bytes. */
    public static final int MAX_SIZE = 64 * 1024 * 1024;

    /** Stands in the text for bytes that do not decode. No decoder gives it by itself, since it is half a pair. */
    public static final char UNDECODED = '\uDC00';

    private final String name;
    private final byte[] content;
    private final @Nullable Path file;
    private final int firstLine;
    private final Charset encoding;

    private ScriptSource(String name, byte[] content, @Nullable Path file, int firstLine) {
        this(name, content, file, firstLine, StandardCharsets.UTF_8);
    }

    private ScriptSource(String name, byte[] content, @Nullable Path file, int firstLine, Charset encoding) {
        if (content.length > MAX_SIZE) {
            throw tooLarge(name);
        }
        this.name = name;
        this.content = content;
        this.file = file;
        this.firstLine = firstLine;
        this.encoding = encoding;
    }

    /** A script that is not a file. It can name only the scripts that are read together with it, by relative path. */
    public static ScriptSource of(String name, byte[] content) {
        return new ScriptSource(name, content, null, 1);
    }

    public static ScriptSource of(String name, byte[] content, int firstLine) {
        return new ScriptSource(name, content, null, firstLine);
    }

    public static ScriptSource of(String name, String text) {
        ScriptException.requireExact(ExactText.ENCODED, "The script", text, ScriptPosition.startOf(name));
        return of(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** A script that is not a file, but names files as if it were one in the working directory. */
    public static ScriptSource typed(String name, byte[] content, int firstLine) {
        return new ScriptSource(name, content, Path.of(name), firstLine);
    }

    /** Reads a file, which may name other files. */
    public static ScriptSource read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_SIZE) {
                throw tooLarge(file.toString());
            }
            return new ScriptSource(file.toString(), in.readNBytes(MAX_SIZE + 1), file, 1);
        } catch (NoSuchFileException e) {
            throw unreadable(file, "there is no such file");
        } catch (AccessDeniedException e) {
            throw unreadable(file, "permission is denied");
        } catch (IOException e) {
            throw unreadable(file, Files.isDirectory(file) ? "it is a folder" : String.valueOf(e.getMessage()));
        }
    }

    public String name() {
        return name;
    }

    /** The same script, read in this encoding unless it has a byte-order mark. So are the files that it includes. */
    public ScriptSource withEncoding(Charset stated) {
        return new ScriptSource(name, content, file, firstLine, stated);
    }

    /** The encoding that it is read in. */
    public Charset encoding() {
        return ByteOrderMark.of(content).map(ByteOrderMark::charset).orElse(encoding);
    }

    /** The text, with {@link #UNDECODED} for each byte that is none. */
    public Reader text() {
        int start = ByteOrderMark.of(content).map(ByteOrderMark::length).orElse(0);
        return new InputStreamReader(
                new ByteArrayInputStream(content, start, content.length - start),
                encoding()
                        .newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(String.valueOf(UNDECODED)));
    }

    /** What to say of a place that holds {@link #UNDECODED}. */
    public String undecodedAdvice() {
        return "The bytes here are not " + encoding() + "; save the file as UTF-8"
                + (ByteOrderMark.of(content).isPresent()
                        ? "."
                        : ", or name its encoding to the parley command, as in --encoding windows-1252.");
    }

    /** In bytes. */
    public int size() {
        return content.length;
    }

    public byte[] content() {
        return content.clone();
    }

    public int firstLine() {
        return firstLine;
    }

    /** Where a file that this script writes goes. Empty if the script is no file, and so has no access to any. */
    public Optional<Path> beside(String written) {
        return Optional.ofNullable(file).map(own -> own.resolveSibling(written.replace('\\', '/')));
    }

    /** The same for every name by which one script is reached. */
    public String identity() {
        return file == null ? name : file.toAbsolutePath().normalize().toString();
    }

    /** Finds a file that this script names, as Windows would: with either kind of slash, and in any case. */
    public Optional<ScriptSource> resolve(String written, Collection<ScriptSource> companions) {
        String path = written.replace('\\', '/');
        try {
            if (file == null) {
                return Stream.of(Path.of(name).resolveSibling(path), Path.of(path))
                        .map(candidate -> candidate.normalize().toString().replace('\\', '/'))
                        .flatMap(wanted -> companions.stream()
                                .filter(other -> other.name.equalsIgnoreCase(wanted))
                                .sorted(Comparator.comparing(other -> !other.name.equals(wanted))))
                        .findFirst();
            }
            return Stream.of(file.resolveSibling(path), Path.of(path))
                    .map(candidate -> inAnyCase(candidate.normalize()))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .map(found -> read(found).withEncoding(encoding));
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }

    private static Path inAnyCase(Path path) {
        Path found = path.isAbsolute() ? path.getRoot() : Path.of("");
        for (Path part : path) {
            Path exact = found.resolve(part);
            if (Files.exists(exact)) {
                found = exact;
                continue;
            }
            try (Stream<Path> entries = Files.list(found)) {
                found = entries.filter(entry -> entry.getFileName().toString().equalsIgnoreCase(part.toString()))
                        .findFirst()
                        .orElse(exact);
            } catch (IOException e) {
                return path;
            }
        }
        return found;
    }

    private static ScriptException unreadable(Path file, String why) {
        return new ScriptException(
                ScriptPosition.startOf(file.toString()), 0, "The script cannot be read: " + why + ".");
    }

    public static ScriptException tooLarge(String name) {
        return new ScriptException(
                ScriptPosition.startOf(name), 0, "The script is over 64 MB; split it into several files.");
    }
}
