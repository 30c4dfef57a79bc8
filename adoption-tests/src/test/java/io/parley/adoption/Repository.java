package io.parley.adoption;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** A Maven repository under {@code target}, whose only Parley artifacts are those that this build would install. */
final class Repository {
    private static final String VERSION = System.getProperty("parley.build.version");
    private static final Path TARGET = Manual.ROOT.resolve("adoption-tests/target");
    private static final Path FOLDER = TARGET.resolve("repository");

    // Other libraries are copied from the build's own repository. The mirror keeps a catch-all one from taking its
    // place.
    private static final String SETTINGS = """
            <settings>
              <mirrors><mirror><id>cache</id><mirrorOf>cache</mirrorOf><url>%1$s</url></mirror></mirrors>
              <profiles>
                <profile>
                  <id>cache</id>
                  <repositories><repository>%2$s</repository></repositories>
                  <pluginRepositories><pluginRepository>%2$s</pluginRepository></pluginRepositories>
                </profile>
              </profiles>
              <activeProfiles><activeProfile>cache</activeProfile></activeProfiles>
            </settings>
            """;
    private static final String CACHE = """
            <id>cache</id><url>%s</url>
            <releases><checksumPolicy>ignore</checksumPolicy><updatePolicy>always</updatePolicy></releases>
            <snapshots><enabled>false</enabled></snapshots>""";

    private Repository() {}

    /** One of the build's artifacts, by its id and what follows the version. */
    static Path artifact(String id, String ending) {
        return TARGET.resolve("artifacts").resolve(id + "-" + VERSION + ending);
    }

    /** Defines the command {@code parley}. */
    static String parley() {
        Path java = Path.of(System.getProperty("java.home"), "bin", "java");
        return Shell.alias("parley", java, "-jar", artifact("parley-cli", "-all.jar"));
    }

    /** Fills the repository, and defines the command {@code mvn} to use it. */
    static String maven() throws IOException {
        try (Stream<Path> files = Files.list(TARGET.resolve("artifacts"))) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                Path home =
                        FOLDER.resolve("io/parley/" + name.substring(0, name.indexOf("-" + VERSION)) + "/" + VERSION);
                Files.copy(file, Files.createDirectories(home).resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        String url = Path.of(System.getProperty("parley.build.cache"))
                .toUri()
                .toString()
                .replace("&", "&amp;");
        Path settings =
                Files.writeString(TARGET.resolve("settings.xml"), SETTINGS.formatted(url, CACHE.formatted(url)));
        // Maven merges two files of settings, so this one takes the place that the machine is less likely to use.
        boolean userHasSettings = Files.exists(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
        return Shell.alias(
                "mvn",
                Path.of(System.getProperty("parley.build.maven"), "bin", "mvn"),
                "--batch-mode",
                "--no-transfer-progress",
                userHasSettings ? "--global-settings" : "--settings",
                settings,
                "-Dmaven.repo.local=" + FOLDER);
    }
}
