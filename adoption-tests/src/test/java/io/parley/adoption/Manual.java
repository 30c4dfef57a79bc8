package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The README and the pages under {@code docs/}. */
public final class Manual {
    /** The project's folder. */
    public static final Path ROOT =
            Path.of(System.getProperty("basedir", "")).toAbsolutePath().getParent();

    private static final Pattern FENCED = Pattern.compile(
            "(?:^`([^`\\n]+)`\\n\\n)?^( *)```(\\w*)\\n(.*?)^\\2```$", Pattern.MULTILINE | Pattern.DOTALL);

    /**
     * A block of code.
     *
     * @param file the path on the line above it, if the reader is to save it as a file; else null
     */
    record Block(String page, String file, String language, String text) {}

    private Manual() {}

    /** The one block of a page that starts with these words. A test that asks for a block must run it. */
    public static String block(String page, String start) {
        List<String> found = blocks(page).stream()
                .map(Block::text)
                .filter(text -> text.startsWith(start))
                .toList();
        assertThat(found).as("blocks of %s that start with %s", page, start).hasSize(1);
        return found.get(0);
    }

    /** The names of all pages. */
    static List<String> pages() throws IOException {
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            Stream<String> names = files.map(file -> file.getFileName().toString());
            return Stream.concat(Stream.of("README.md"), names.filter(name -> name.endsWith(".md")))
                    .sorted()
                    .toList();
        }
    }

    static Path path(String page) {
        return ROOT.resolve(page.equals("README.md") ? page : "docs/" + page);
    }

    static List<Block> blocks(String page) {
        return FENCED.matcher(read(path(page)))
                .results()
                .map(found -> new Block(page, found.group(1), found.group(3), found.group(4)))
                .toList();
    }

    static String withoutBlocks(Path page) {
        return FENCED.matcher(read(page)).replaceAll("");
    }

    /** A text file, with Unix line ends. */
    public static String read(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
