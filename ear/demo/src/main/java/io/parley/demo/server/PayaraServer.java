package io.parley.demo.server;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A Payara domain. */
public final class PayaraServer implements EeServer {
    private static final String DOMAIN = "parley";

    private final Path home;
    private final Path installer;
    private final Path domains;
    private final Map<String, String> database;
    private final Consumer<String> console;
    private final int httpPort;
    private final int adminPort = Ports.free();
    private @Nullable HostProcess process;

    /** @param database as for {@code install.cli} */
    public PayaraServer(Distribution distribution, Map<String, String> database, int httpPort, Consumer<String> console)
            throws IOException {
        this.home = distribution.unpacked("payara6");
        this.installer = distribution.installer("payara");
        this.domains = Folders.empty(distribution.servers().resolve("payara"));
        this.database = database;
        this.console = console;
        this.httpPort = httpPort;
        Folders.copy(home.resolve("glassfish/domains/domain1"), domains.resolve(DOMAIN));
        Path configuration = domains.resolve(DOMAIN).resolve("config/domain.xml");
        Files.writeString(configuration, onLoopback(Files.readString(configuration)));
    }

    @Override
    public void start() throws Exception {
        boolean isNew = process == null;
        ProcessBuilder command = command("start-domain", "--verbose", "--domaindir", domains, DOMAIN);
        command.environment().putAll(EeServer.variables(database));
        process = HostProcess.launch(command, console);
        process.await("startup time");
        if (isNew) {
            String said = asadmin("multimode", "--file", database.get("database") + ".asadmin");
            if (said.contains(" failed.")) {
                throw new IOException("The install script failed:\n" + said);
            }
        }
    }

    @Override
    public HostProcess running() {
        return Objects.requireNonNull(process);
    }

    @Override
    public String deploy(Path war) throws Exception {
        return asadmin("deploy", "--force", war);
    }

    @Override
    public void undeploy(Path war) throws Exception {
        asadmin("undeploy", war.getFileName().toString().replace(".war", ""));
    }

    @Override
    public void removeAdapter() throws Exception {
        asadmin("undeploy", "--cascade", "parley");
    }

    @Override
    public String addOperator(String name) throws Exception {
        String password = UUID.randomUUID().toString();
        Path file = Files.writeString(domains.resolve("password"), "AS_ADMIN_USERPASSWORD=" + password);
        asadmin("--passwordfile", file, "create-file-user", "--groups", "parley-admin", name);
        Files.delete(file);
        return password;
    }

    @Override
    public URI uri(String path) {
        return URI.create("http://" + ServerSetup.HOST + ":" + httpPort + path);
    }

    /** Runs a command in the folder of the install scripts, and returns what it printed. */
    public String asadmin(Object... words) throws IOException {
        Process client = command(words)
                .directory(installer.toFile())
                .redirectErrorStream(true)
                .start();
        client.getOutputStream().close();
        return new String(client.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    @Override
    public void close() {
        Optional.ofNullable(process).ifPresent(HostProcess::stop);
    }

    private ProcessBuilder command(Object... words) {
        Stream<Object> client = Stream.of(
                "-jar",
                home.resolve("glassfish/lib/client/appserver-cli.jar"),
                "--host",
                ServerSetup.HOST,
                "--port",
                adminPort);
        ProcessBuilder command =
                HostProcess.java(Stream.concat(client, Stream.of(words)).toArray());
        command.environment().put("GF_CLIENT_DIR", domains.resolve("client").toString());
        return command;
    }

    /** A stock domain listens on all addresses, looks for others of its kind, and reports to its makers. */
    private String onLoopback(String stock) {
        String address = "address=\"" + ServerSetup.HOST + "\"";
        String quick = ServerSetup.QUICK_JVM.stream()
                .map(option -> "<jvm-options>" + option + "</jvm-options>")
                .collect(Collectors.joining());
        return Pattern.compile("port=\"(8181|3700|3820|3920)\"")
                .matcher(stock)
                .replaceAll(found -> "port=\"" + Ports.free() + "\"")
                .replace("address=\"0.0.0.0\"", address)
                .replace("port=\"8080\"", "port=\"" + httpPort + "\"")
                .replace("port=\"4848\"", "port=\"" + adminPort + "\"")
                .replaceAll("<network-listener (?![^>]*address=)", "$0" + address + " ")
                .replaceAll("<(jmx-connector|hazelcast-config-specific-configuration)\\b", "$0 enabled=\"false\"")
                .replaceFirst(
                        "<connector-service ",
                        "<phone-home-runtime-configuration enabled=\"false\"/><jms-service type=\"DISABLED\"/>$0")
                .replace("<jvm-options>-server</jvm-options>", quick);
    }
}
