package io.parley.demo.server;

import java.nio.file.Path;

/**
 * What the build has made ready.
 *
 * @param wildfly an unpacked WildFly, which any number of servers share
 * @param installer the folder with {@code install.cli}, the RAR and the drivers
 * @param examples the examples' EAR
 * @param servers where each server gets a folder
 */
public record Distribution(Path wildfly, Path installer, Path examples, Path servers) {
    /** From the two system properties that Maven passes. */
    public static Distribution ofBuild() {
        Path project = path("parley.build.root");
        Path wildfly = path("parley.build.wildfly");
        return new Distribution(
                wildfly,
                project.resolve("resource-adapter/connector/target/parley-wildfly"),
                project.resolve("ear/target/parley-examples.ear"),
                wildfly.resolveSibling("servers"));
    }

    /** The adapter. */
    public Path rar() {
        return installer.resolve("parley.rar");
    }

    /** The folder with the scripts that install the adapter in another server. */
    public Path installer(String server) {
        return installer.resolveSibling("parley-" + server);
    }

    /** Where the build has unpacked another server. */
    public Path unpacked(String folder) {
        return wildfly.resolveSibling(folder);
    }

    /** A file that the build has made, by its path in the project. */
    public Path built(String path) {
        return path("parley.build.root").resolve(path);
    }

    private static Path path(String property) {
        String value = System.getProperty(property);
        if (value == null) {
            throw new IllegalStateException("The system property " + property + " is not set; run this through Maven.");
        }
        return Path.of(value).toAbsolutePath().normalize();
    }
}
