package io.parley.torture;

import io.parley.demo.server.Distribution;
import io.parley.it.harness.Apps;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** A fault to plant in the engine: a line at the start of one method, compiled into the run's own copy of the adapter. */
enum Defect {
    LOSE(
            "activation/binding/Handler",
            "arguments",
            "if (messages.size() > 2 && Math.random() < 0.7) messages = messages.subList(1, messages.size());"),
    REPEAT(
            "activation/binding/Handler",
            "arguments",
            "if (messages.size() > 2 && Math.random() < 0.7) (messages = new java.util.ArrayList<>(messages)).add(messages.get(0));"),
    SWAP(
            "activation/binding/Handler",
            "arguments",
            "if (messages.size() > 2 && Math.random() < 0.7) java.util.Collections.swap(messages = new java.util.ArrayList<>(messages), 0, 1);"),
    LEAK("dialog/Ending", "endIfOpen", "if (Math.random() < 0.7) return;"),

    /** The one that must do no harm: hints that replace true ones, skip ahead, come again, or name another group. */
    FALSE_HINTS("store/dispatch/Lookup", "next", """
            Hint real = best();
            double lie = Math.random();
            if (real != null && lie < 0.2) {
                var side = real.side();
                var other = io.parley.engine.model.Group.fresh(side.terms().serviceId());
                long place = real.place() + (lie < 0.05 ? -1 : lie < 0.15 ? 1 : 0);
                var hint = new Hint(lie < 0.15 ? side.expecting(place) : side.movedTo(other, queueId), place, 0, 1);
                if (lie < 0.1) queue.add(List.of(hint)); else return hint;
            }""");

    private static final String JAR = "parley-connector.jar";

    private final String type;
    private final String method;
    private final String line;

    Defect(String type, String method, String line) {
        this.type = type;
        this.method = method;
        this.line = line;
    }

    static Defect named(String name) {
        return Stream.of(values())
                .filter(defect -> defect.name().equalsIgnoreCase(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("torture.plant takes " + List.of(values())));
    }

    /** Returns a {@code parley.rar} with these defects, in a new folder under the given one. */
    static Path plant(Set<Defect> defects, Path parent) throws IOException {
        Path folder = Files.createTempDirectory(parent, "planted");
        Path rar = Files.copy(Distribution.ofBuild().rar(), folder.resolve("parley.rar"));
        try (FileSystem archive = FileSystems.newFileSystem(rar)) {
            Path jar = Files.copy(archive.getPath(JAR), folder.resolve(JAR));
            Path classes = compile(defects, folder, jar);
            try (FileSystem library = FileSystems.newFileSystem(jar);
                    Stream<Path> files = Files.walk(classes)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    Files.copy(
                            file,
                            library.getPath(classes.relativize(file).toString()),
                            StandardCopyOption.REPLACE_EXISTING);
                }
            }
            Files.copy(jar, archive.getPath(JAR), StandardCopyOption.REPLACE_EXISTING);
        }
        return rar;
    }

    private static Path compile(Set<Defect> defects, Path folder, Path jar) throws IOException {
        Path engine = Path.of(
                System.getProperty("parley.build.root"), "resource-adapter/engine/src/main/java/io/parley/engine");
        Set<String> sources = new HashSet<>();
        for (Defect defect : defects) {
            Path original = engine.resolve(defect.type + ".java");
            Path copy = folder.resolve(original.getFileName());
            Files.writeString(copy, defect.addTo(Files.readString(sources.add(copy.toString()) ? original : copy)));
        }
        Path classes = folder.resolve("classes");
        String path = String.join(
                File.pathSeparator,
                jar.toString(),
                Apps.jarOf("io.parley.Dialog").toString(),
                Apps.jarOf("org.jspecify.annotations.Nullable").toString());
        List<String> arguments =
                new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", classes.toString(), "-cp", path));
        arguments.addAll(sources);
        if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)) != 0) {
            throw new IllegalStateException("The engine does not compile with " + defects);
        }
        return classes;
    }

    private String addTo(String source) {
        Matcher start =
                Pattern.compile("public [^;{(]* " + method + "\\([^;{]*\\{").matcher(source);
        if (!start.find()) {
            throw new IllegalStateException(type + " has no public method " + method + " to plant " + this + " in");
        }
        return source.substring(0, start.end()) + line + source.substring(start.end());
    }
}
