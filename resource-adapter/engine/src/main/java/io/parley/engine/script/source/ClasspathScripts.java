package io.parley.engine.script.source;

import io.parley.BrokerException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds an application's scripts through its class loader. Each is named by its path there, which outlasts a release. */
public final class ClasspathScripts {
    public static final String SCRIPT = "META-INF/broker.sql";
    public static final String FOLDER = "META-INF/broker";

    private static final Pattern SCRIPT_OR_CERTIFICATE = Pattern.compile("(?i)[^.].*\\.(sql|cer|crt|pem|der)");

    private ClasspathScripts() {}

    /** Whether a file of this name is read if it lies under {@link #FOLDER}. */
    public static boolean belongsInFolder(String fileName) {
        return SCRIPT_OR_CERTIFICATE.matcher(fileName).matches();
    }

    /** Each {@link #SCRIPT}, and then the files of each {@link #FOLDER}. */
    public static List<ScriptSource> standard(ClassLoader loader) {
        return inOrder(
                all(loader, SCRIPT),
                locations(loader, FOLDER).stream()
                        .flatMap(folder -> list(folder).stream())
                        .toList());
    }

    /** The same, for a caller who has said that there are some. */
    public static List<ScriptSource> required(ClassLoader loader) {
        List<ScriptSource> scripts = standard(loader);
        if (scripts.isEmpty()) {
            throw new BrokerException(
                    "The class path has no " + SCRIPT + ", and no script under " + FOLDER + "/; add one.");
        }
        return scripts;
    }

    /** Scripts in the order of applying, from the files that were found. A class loader lists libraries last. */
    public static List<ScriptSource> inOrder(List<ScriptSource> mainScripts, List<ScriptSource> ofFolders) {
        List<ScriptSource> scripts = new ArrayList<>(mainScripts);
        Collections.reverse(scripts);
        ofFolders.stream()
                .sorted(Comparator.comparing(ScriptSource::name, FileOrder.BY_NAME))
                .forEach(scripts::add);
        return scripts;
    }

    /** Each resource of this name. */
    public static List<ScriptSource> all(ClassLoader loader, String name) {
        List<ScriptSource> found = new ArrayList<>();
        for (URL location : locations(loader, name)) {
            try {
                URLConnection connection = location.openConnection();
                // A jar that stayed open would show a redeployed application its old scripts.
                connection.setUseCaches(false);
                try (InputStream content = connection.getInputStream()) {
                    found.add(ScriptSource.of(name, content.readAllBytes()));
                }
            } catch (IOException e) {
                throw unreadable(location, e);
            }
        }
        return found;
    }

    private static Collection<URL> locations(ClassLoader loader, String name) {
        Map<String, URL> distinct = new LinkedHashMap<>();
        loader.resources(name).forEach(found -> distinct.putIfAbsent(found.toExternalForm(), found));
        return distinct.values();
    }

    private static List<ScriptSource> list(URL folder) {
        try {
            if (folder.getProtocol().equals("file")) {
                return list(Path.of(folder.toURI()));
            }
            // Servers have protocols of their own for jars, with the same syntax.
            String[] jarAndEntry = folder.getPath().split("!/", 2);
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(new URI(jarAndEntry[0])))) {
                return list(jar.getPath(jarAndEntry[jarAndEntry.length - 1]));
            }
        } catch (IOException | URISyntaxException | IllegalArgumentException e) {
            throw unreadable(folder, e);
        }
    }

    private static List<ScriptSource> list(Path folder) throws IOException {
        List<ScriptSource> scripts = new ArrayList<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (belongsInFolder(file.getFileName().toString())) {
                    String path = folder.relativize(file).toString().replace('\\', '/');
                    scripts.add(ScriptSource.of(FOLDER + "/" + path, Files.readAllBytes(file)));
                }
            }
        }
        return scripts;
    }

    private static BrokerException unreadable(URL location, Exception cause) {
        return new BrokerException("The scripts at " + location + " cannot be read: " + cause, cause);
    }
}
