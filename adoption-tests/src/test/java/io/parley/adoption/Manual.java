package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The pages under {@code docs/}, and those beside the README. */
public final class Manual {
    /** The project's folder. */
    public static final Path ROOT =
            Path.of(System.getProperty("basedir", "")).toAbsolutePath().getParent();

    private static final List<String> AT_THE_ROOT =
            List.of("README.md", "CHANGELOG.md", "CONTRIBUTING.md", "SECURITY.md");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#\\s]*)(?:#([^)\\s]+))?\\)");
    private static final Pattern HEADING = Pattern.compile("^#+ (.+)$", Pattern.MULTILINE);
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
            return Stream.concat(AT_THE_ROOT.stream(), names.filter(name -> name.endsWith(".md")))
                    .sorted()
                    .toList();
        }
    }

    static Path path(String page) {
        return ROOT.resolve(location(page));
    }

    static String location(String page) {
        return AT_THE_ROOT.contains(page) ? page : "docs/" + page;
    }

    /** The links that lead to no file or no heading, in the copy of the manual that this folder has. */
    static List<String> brokenLinks(Path root) throws IOException {
        List<String> broken = new ArrayList<>();
        for (String page : pages()) {
            Path from = root.resolve(location(page));
            LINK.matcher(withoutBlocks(from)).results().forEach(link -> {
                Path to = link.group(1).isEmpty() ? from : from.resolveSibling(link.group(1));
                if (!Files.exists(to) || (link.group(2) != null && !anchors(to).contains(link.group(2)))) {
                    broken.add(page + ": " + link.group());
                }
            });
        }
        return broken;
    }

    private static List<String> anchors(Path page) {
        return HEADING.matcher(withoutBlocks(page))
                .results()
                .map(heading -> heading.group(1)
                        .toLowerCase(Locale.ROOT)
                        .replaceAll("[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    static List<Block> blocks(String page) {
        return FENCED.matcher(read(path(page)))
                .results()
                .map(found -> new Block(page, found.group(1), found.group(3), found.group(4)))
                .toList();
    }

    private static String withoutBlocks(Path page) {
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
