package io.parley.demo;

import io.parley.demo.scenario.Scenario;
import io.parley.demo.server.Distribution;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Runs {@code demo.scenario} in {@code demo.host} on {@code demo.database}, then leaves its servers up unless {@code demo.exit} is true. */
public final class Demo {
    private static final int USUAL_PORT = 8080;
    private static final long WATCH_MILLIS = 500;

    // Held here, or the level would be forgotten with the logger.
    private static final Logger ROOT_LOG = Logger.getLogger("");

    private Demo() {}

    public static void main(String[] arguments) throws Exception {
        // The management client announces each of its libraries.
        System.setProperty("org.jboss.logging.provider", "jdk");
        ROOT_LOG.setLevel(Level.WARNING);

        Scenario scenario = Scenario.named(System.getProperty("demo.scenario", "orders"));
        String host = System.getProperty("demo.host", "wildfly");
        String database = System.getProperty("demo.database", "derby");
        int port = Integer.getInteger("demo.port", USUAL_PORT);
        try (DemoHost stage = host.equals("wildfly")
                ? new DemoStage(Distribution.ofBuild(), database, port)
                : new OtherHostStage(Distribution.ofBuild(), host, database, port)) {
            Runtime.getRuntime().addShutdownHook(new Thread(stage::close));
            scenario.run(stage);
            if (!Boolean.getBoolean("demo.exit")) {
                stage.showConsoles();
                stage.say("The server stays up. Press Ctrl-C to stop it.");
                while (stage.isUp()) {
                    Thread.sleep(WATCH_MILLIS);
                }
            }
        }
    }
}
