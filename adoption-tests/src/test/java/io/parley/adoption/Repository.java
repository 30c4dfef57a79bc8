package io.parley.adoption;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** A Maven repository under {@code target}, whose only Parley artifacts are those of the distribution. */
final class Repository {

    private static final Path TARGET = Manual.ROOT.resolve("adoption-tests/target");
    private static final Path HOME = TARGET.resolve("home");
    private static final Path FOLDER = HOME.resolve(".m2/repository");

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

    /** Fills the repository, and defines the command {@code mvn} to use it. */
    static String maven() throws IOException {
        new CommandRunner(Archive.file(""), Map.of("HOME", HOME.toString()))
                .run(Manual.block("getting-started.md", "mkdir -p"));
        String url = Path.of(System.getProperty("parley.build.cache"))
                .toUri()
                .toString()
                .replace("&", "&amp;");
        Path settings =
                Files.writeString(TARGET.resolve("settings.xml"), SETTINGS.formatted(url, CACHE.formatted(url)));
        // Maven merges two files of settings, so this one takes the place that the machine is less likely to use.
        boolean userHasSettings = Files.exists(Path.of(System.getProperty("user.home"), ".m2", "settings.xml"));
        return CommandRunner.alias(
                "mvn",
                Path.of(System.getProperty("parley.build.maven"), "bin", "mvn"),
                "--batch-mode",
                "--no-transfer-progress",
                userHasSettings ? "--global-settings" : "--settings",
                settings,
                "-Dmaven.repo.local=" + FOLDER);
    }
}
