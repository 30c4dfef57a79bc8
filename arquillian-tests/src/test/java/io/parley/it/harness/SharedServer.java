package io.parley.it.harness;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Management;
import io.parley.demo.server.Ports;
import io.parley.demo.server.ProcessWait;
import io.parley.demo.server.ServerSetup;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jboss.arquillian.container.spi.Container;
import org.jboss.arquillian.container.spi.event.ContainerControlEvent;
import org.jboss.arquillian.container.spi.event.StartContainer;
import org.jboss.arquillian.container.spi.event.StopContainer;
import org.jboss.arquillian.core.api.Event;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.exporter.ZipExporter;

/**
 * The WildFly that all test classes of one database share, with {@code parley.rar} deployed on its own. A test that
 * changes it puts it back as it was.
 */
public final class SharedServer {
    /** Set it to true to measure, with the compilers, collector and heap that {@code standalone.sh} gives. */
    public static final String STOCK_JVM_PROPERTY = "parley.test.stockJvm";

    private static final List<String> STOCK_JVM = List.of("-Xms64m", "-Xmx512m");
    private static final String ADAPTER = "parley.rar";

    private static final Deque<Runnable> CLEANUPS = new ArrayDeque<>();

    private static String testPackage = "";
    private static Container container;
    private static Event<ContainerControlEvent> control;
    private static ServerSetup setup;
    private static Map<String, String> database;
    private static Management management;

    private SharedServer() {}

    static void prepare(Container managed, Event<ContainerControlEvent> events) throws Exception {
        container = managed;
        control = events;
        setup = ServerSetup.create(Distribution.ofBuild(), Databases.name(), Ports.free());
        database = Databases.create();
        setup.install(database);
        management = new Management(setup);
        var options = new ArrayList<>(Boolean.getBoolean(STOCK_JVM_PROPERTY) ? STOCK_JVM : ServerSetup.QUICK_JVM);
        options.addAll(setup.javaOptions());
        options.add("-Dwildfly.datasources.statistics-enabled=true");
        options.add("-Dparley.lockWait=8");
        options.add("-Dparley.auditRetention=30");
        managed.getContainerConfiguration()
                .overrideProperty("jbossHome", setup.distribution().wildfly().toString())
                .overrideProperty(
                        "javaVmArguments",
                        options.stream().map(option -> '"' + option + '"').collect(Collectors.joining(" ")))
                .overrideProperty("managementAddress", ServerSetup.HOST)
                .overrideProperty("managementPort", String.valueOf(setup.managementPort()))
                .overrideProperty("startupTimeoutInSeconds", "300")
                .overrideProperty("outputToConsole", "false");
    }

    /** Lets the classes of a package share what one has set up. It is undone before another package, in reverse order. */
    public static void afterThisPackage(Runnable cleanup) {
        CLEANUPS.push(cleanup);
    }

    static void enterPackage(String name) {
        while (!name.equals(testPackage) && !CLEANUPS.isEmpty()) {
            CLEANUPS.pop().run();
        }
        testPackage = name;
    }

    static void dispose() throws IOException {
        if (management != null) {
            management.close();
        }
        Databases.dropAll();
    }

    public static ServerSetup setup() {
        return setup;
    }

    /** What installs another server on the same database. */
    public static Map<String, String> database() {
        return Map.copyOf(database);
    }

    public static Management management() {
        return management;
    }

    /** Deploys an archive under its name. One that the server refuses throws {@link Management.Refused}. */
    public static void deploy(Archive<?> archive) {
        management.deploy(archive.getName(), archive.as(ZipExporter.class).exportAsInputStream());
    }

    /** Makes room for an EAR that brings its own adapter. */
    public static void removeAdapter() {
        management.undeploy(ADAPTER);
    }

    /** Deploys the adapter afresh, so that it reads its system properties again. */
    public static void restoreAdapter() throws IOException {
        removeAdapter();
        management.deploy(setup.distribution().rar());
    }

    public static void reload() throws Exception {
        long before = ServerLog.starts(setup);
        try {
            management.run("/", "reload");
        } catch (UncheckedIOException unanswered) {
            // The reload can close the connection before its answer is out. The log tells whether it took place.
        }
        ProcessWait.await("the reload", () -> ServerLog.starts(setup) > before && management.isRunning());
    }

    public static void restart() throws Exception {
        control.fire(new StopContainer(container));
        control.fire(new StartContainer(container));
        ProcessWait.await("the restart", management::isRunning);
    }

    /** Kills the process and starts another. */
    public static void crashAndRestart() throws Exception {
        String runtime = management
                .read("/core-service=platform-mbean/type=runtime", "name")
                .asString();
        long pid = Long.parseLong(runtime.substring(0, runtime.indexOf('@')));
        ProcessHandle server = ProcessHandle.current()
                .descendants()
                .filter(child -> child.pid() == pid)
                .findFirst()
                .orElseThrow();
        server.destroyForcibly();
        server.onExit().join();
        restart();
    }
}
