package io.parley.demo.server;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.wildfly.core.launcher.CliCommandBuilder;
import org.wildfly.core.launcher.Launcher;

/** One server's own folder and ports. It begins as stock WildFly, and is set up as a user's is: by the shipped script. */
public record ServerSetup(Distribution distribution, Path folder, int httpPort, int httpsPort, int managementPort) {
    /** The one address that these servers listen on. */
    public static final String HOST = "127.0.0.1";

    /** Trades peak speed for a quick start. */
    public static final List<String> QUICK_JVM = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private static final int PASSWORD_BYTES = 12;

    /** Makes the folder anew, discarding what an earlier run left there. */
    public static ServerSetup create(Distribution distribution, String name, int httpPort) throws IOException {
        Path folder = Folders.empty(distribution.servers().resolve(name));
        Path configuration = Files.createDirectories(folder.resolve("configuration"));
        Files.createDirectories(folder.resolve("deployments"));
        try (Stream<Path> stock = Files.list(distribution.wildfly().resolve("standalone/configuration"))) {
            for (Path file : stock.filter(Files::isRegularFile).toList()) {
                Files.copy(file, configuration.resolve(file.getFileName()));
            }
        }
        return new ServerSetup(distribution, folder, httpPort, Ports.free(), Ports.free());
    }

    /** Runs {@code install.cli} with these settings. The server must not be running. */
    public void install(Map<String, String> settings) throws IOException, InterruptedException {
        CliCommandBuilder command = CliCommandBuilder.asModularLauncher(distribution.wildfly())
                .addJavaOptions(QUICK_JVM)
                .addJavaOption("-Djboss.server.base.dir=" + folder)
                .addCliArgument("--file=install.cli");
        settings.forEach((name, value) -> command.addCliArgument("-D" + name + "=" + value));
        Path output = folder.resolve("install.log");
        Process cli = Launcher.of(command)
                .addEnvironmentVariable("JBOSS_HOME", distribution.wildfly().toString())
                .setDirectory(distribution.installer())
                .setRedirectErrorStream(true)
                .redirectOutput(output)
                .launch();
        try {
            if (cli.waitFor() != 0) {
                throw new IOException("install.cli failed:\n" + Files.readString(output));
            }
        } finally {
            cli.destroy();
        }
    }

    /** Adds an application user with one role, as {@code add-user.sh -a} does, and returns its generated password. */
    public String addUser(String name, String role) throws IOException {
        var random = new byte[PASSWORD_BYTES];
        new SecureRandom().nextBytes(random);
        String password = HexFormat.of().formatHex(random);
        try {
            byte[] digest = MessageDigest.getInstance("MD5")
                    .digest((name + ":ApplicationRealm:" + password).getBytes(StandardCharsets.UTF_8));
            append("application-roles.properties", name + "=" + role);
            append("application-users.properties", name + "=" + HexFormat.of().formatHex(digest));
            return password;
        } catch (NoSuchAlgorithmException e) {
            throw new IOException("This JDK lacks MD5, which WildFly's file of users needs", e);
        }
    }

    private void append(String file, String line) throws IOException {
        Files.writeString(folder.resolve("configuration").resolve(file), "\n" + line + "\n", StandardOpenOption.APPEND);
    }

    /** The system properties that put a server in this folder and on these ports. */
    public List<String> javaOptions() {
        return List.of(
                "-Djboss.server.base.dir=" + folder,
                "-Djboss.bind.address=" + HOST,
                "-Djboss.bind.address.management=" + HOST,
                "-Djboss.http.port=" + httpPort,
                "-Djboss.https.port=" + httpsPort,
                "-Djboss.management.http.port=" + managementPort,
                "-Djboss.tx.node.id=" + managementPort);
    }

    /** The address of a path on this server. */
    public URI uri(String path) {
        return URI.create("http://" + HOST + ":" + httpPort + path);
    }

    /** The server's log. */
    public Path log() {
        return folder.resolve("log/server.log");
    }
}
