package io.parley.demo.server;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An Open Liberty server. It is set up and deployed to by files, which it watches. */
public final class LibertyServer implements EeServer {
    private static final String NAME = "parley";
    private static final String SEES_ADAPTER =
            "<classloader classProviderRef='parley' privateLibraryRef='parley-extensions'/>";

    private final Path home;
    private final Path users;
    private final Path folder;
    private final Map<String, String> database;
    private final Consumer<String> console;
    private final int httpPort;
    private @Nullable HostProcess process;
    private boolean hasAdapter = true;

    /** @param database as for {@code install.cli} */
    public LibertyServer(
            Distribution distribution, Map<String, String> database, int httpPort, Consumer<String> console)
            throws IOException {
        this.home = distribution.unpacked("wlp");
        this.users = Folders.empty(distribution.servers().resolve("liberty"));
        this.folder = users.resolve("servers").resolve(NAME);
        this.database = database;
        this.console = console;
        this.httpPort = httpPort;
        Files.createDirectories(folder.resolve("apps"));
        Files.createDirectories(folder.resolve("configDropins/overrides"));
        Folders.copy(distribution.installer("liberty"), folder.resolve("parley"));
        Files.write(folder.resolve("jvm.options"), ServerSetup.QUICK_JVM);
        Files.writeString(
                folder.resolve("server.xml"),
                String.format(Locale.ROOT, """
                <server>
                  <featureManager>
                    <feature>appSecurity-5.0</feature>
                    <feature>beanValidation-3.0</feature>
                    <feature>concurrent-3.0</feature>
                    <feature>persistence-3.1</feature>
                    <feature>restfulWS-3.1</feature>
                  </featureManager>
                  <httpEndpoint id="defaultHttpEndpoint" host="%s" httpPort="%d" httpsPort="-1"/>
                  <logging consoleLogLevel="INFO"/>
                  <include location="parley/%s.xml"/>
                </server>
                """, ServerSetup.HOST, httpPort, database.get("database")));
    }

    @Override
    public void start() throws Exception {
        var command = new ProcessBuilder(
                home.resolve(File.separatorChar == '/' ? "bin/server" : "bin/server.bat")
                        .toString(),
                "run",
                NAME);
        command.environment().putAll(EeServer.variables(database));
        command.environment().put("WLP_USER_DIR", users.toString());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        process = HostProcess.launch(command, console);
        process.await("CWWKF0011I");
    }

    @Override
    public HostProcess running() {
        return Objects.requireNonNull(process);
    }

    @Override
    public String deploy(Path war) throws Exception {
        String name = war.getFileName().toString();
        String element = String.format(
                Locale.ROOT,
                "<webApplication id='%1$s' location='%1$s'>%2$s</webApplication>",
                name,
                hasAdapter ? SEES_ADAPTER : "");
        undeploy(war);
        Files.copy(war, folder.resolve("apps").resolve(name), StandardCopyOption.REPLACE_EXISTING);
        return change(() -> writeDropIn(name, element), "CWWKZ000[12][IE]");
    }

    @Override
    public void undeploy(Path war) throws Exception {
        Path file = dropIn(war.getFileName().toString());
        if (Files.exists(file)) {
            change(() -> Files.deleteIfExists(file));
        }
    }

    @Override
    public void removeAdapter() throws Exception {
        hasAdapter = false;
        change(() -> Files.writeString(
                folder.resolve("parley/adapter.xml"),
                Files.readString(folder.resolve("parley/adapter.xml"))
                        .replaceAll("(?s)<(resourceAdapter|connectionFactory|activationSpec) .*?</\\1>", "")));
    }

    @Override
    public String addOperator(String name) throws Exception {
        String password = UUID.randomUUID().toString();
        configure("users", String.format(Locale.ROOT, """
                <basicRegistry>
                  <user name="%1$s" password="%2$s"/>
                  <group name="parley-admin"><member name="%1$s"/></group>
                </basicRegistry>
                """, name, password));
        return password;
    }

    @Override
    public URI uri(String path) {
        return URI.create("http://" + ServerSetup.HOST + ":" + httpPort + path);
    }

    /** Adds elements to the configuration, or replaces those of this name. Returns what the server said of that. */
    public String configure(String name, String elements) throws Exception {
        return change(() -> writeDropIn(name, elements));
    }

    @Override
    public void close() {
        Optional.ofNullable(process).ifPresent(HostProcess::stop);
    }

    private Path writeDropIn(String name, String elements) throws IOException {
        Path written = Files.writeString(folder.resolve("drop-in"), "<server>" + elements + "</server>");
        return Files.move(written, dropIn(name), StandardCopyOption.ATOMIC_MOVE);
    }

    /** Waits until Liberty has read its configuration again, and has printed each of these codes. */
    private String change(Callable<?> edit, String... codes) throws Exception {
        int before = running().printed().size();
        Supplier<String> said = () -> running().printed().stream().skip(before).collect(Collectors.joining("\n"));
        edit.call();
        running()
                .await(
                        "Liberty has read its configuration",
                        () -> Stream.concat(Stream.of("CWWKG001[78]I"), Stream.of(codes))
                                .allMatch(code -> Pattern.compile(code)
                                        .matcher(said.get())
                                        .find()));
        return said.get();
    }

    private Path dropIn(String name) {
        return folder.resolve("configDropins/overrides/" + name + ".xml");
    }
}
