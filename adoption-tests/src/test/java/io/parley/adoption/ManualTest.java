package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.adoption.Manual.Block;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Holds the manual to the code. */
class ManualTest {
    private static final Pattern ASKED_FOR = Pattern.compile("block\\(\\s*\"([^\"]+)\",\\s*\"((?:[^\"\\\\]|\\\\.)+)\"");
    /** The pages whose files are built and run outside the checkout. */
    private static final Set<String> BUILT = Set.of(FirstApplicationIT.PAGE, SpringConformance.PAGE, QuarkusIT.PAGE);

    @Test
    void eachJavaAndSqlBlockIsTested() throws IOException {
        String source = testedSource();
        String dense = dense(source);
        List<String> run = ASKED_FOR
                .matcher(source)
                .results()
                .map(call -> Manual.block(call.group(1), call.group(2).replace("\\\"", "\"")))
                .toList();
        List<Block> blocks = Manual.pages().stream()
                .flatMap(page -> Manual.blocks(page).stream())
                .filter(block -> Set.of("java", "sql").contains(block.language()))
                .toList();

        assertThat(blocks).extracting(Block::language).contains("java", "sql");
        assertThat(blocks.stream()
                        .filter(block -> !(BUILT.contains(block.page()) && block.file() != null))
                        .filter(block -> !run.contains(block.text()))
                        // Several classes may share a block.
                        .filter(block -> !Stream.of(block.text().split("(?m)(?<=^}\\n)\\n"))
                                .allMatch(part -> dense.contains(dense(part))))
                        .map(block -> block.page() + ":\n" + block.text()))
                .as("blocks that are in no test or example, white space aside, and that no test runs by Manual.block")
                .isEmpty();
    }

    @Test
    void eachLinkLeadsToAFileAndAHeading() throws IOException {
        assertThat(Manual.brokenLinks(Manual.ROOT)).isEmpty();
    }

    @Test
    void theReadmeListsEachPage() throws IOException {
        String readme = Manual.read(Manual.path("README.md"));
        assertThat(Manual.pages())
                .filteredOn(page -> !readme.contains("](" + Manual.location(page) + ")"))
                .containsExactly("README.md");
    }

    @Test
    void theReferenceNamesEachTypeAndMethodOfTheApi() throws Exception {
        String reference = Manual.read(Manual.path("api.md"));
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.list(Manual.ROOT.resolve("resource-adapter/api/src/main/java/io/parley"))) {
            for (Path file : files.filter(path -> Files.isRegularFile(path) && !path.endsWith("package-info.java"))
                    .toList()) {
                Class<?> type = Class.forName(
                        "io.parley." + file.getFileName().toString().replace(".java", ""));
                if (Modifier.isPublic(type.getModifiers())) {
                    names.add(type.getSimpleName());
                    Stream.of(type.getDeclaredMethods())
                            .filter(method -> Modifier.isPublic(method.getModifiers()))
                            .map(Method::getName)
                            .filter(name -> !name.matches("toString|equals|hashCode|values?|valueOf"))
                            .forEach(names::add);
                }
            }
        }
        assertThat(names)
                .contains("Dialog", "sendAll")
                .filteredOn(name -> !Pattern.compile("[`@.]" + name + "[`(.]")
                        .matcher(reference)
                        .find())
                .isEmpty();
    }

    private static String testedSource() throws IOException {
        var tested = FileSystems.getDefault().getPathMatcher("glob:{**/src/test/java,ejb-examples/src/main}/**");
        try (Stream<Path> folders = Files.find(Manual.ROOT, 3, (path, about) -> path.endsWith("src"))) {
            var all = new StringBuilder();
            for (Path folder : folders.toList()) {
                try (Stream<Path> files = Files.walk(folder)) {
                    files.filter(file -> tested.matches(Manual.ROOT.relativize(file)) && Files.isRegularFile(file))
                            .forEach(file -> all.append(Manual.read(file)));
                }
            }
            return all.toString();
        }
    }

    private static String dense(String text) {
        return text.replaceAll("\\s+", "");
    }
}
