package io.parley.bench;

import io.parley.demo.server.ServerSetup;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A second broker in the benchmark's WildFly, on a database of its own. */
final class FarBroker implements AutoCloseable {
    static final String ADAPTER = "far";

    /** Both brokers keep their private keys in this file. */
    static final List<String> JVM =
            List.of("-Dparley.keyStore=bench.p12", "-Dparley.keyStorePassword=" + UUID.randomUUID());

    private TestDatabase shared;

    /** Installs it with the same settings as the first broker's, but for the database. */
    void install(ServerSetup setup, Map<String, String> first) throws IOException, InterruptedException {
        var settings = new HashMap<>(first);
        if (first.containsKey("url")) {
            shared = DatabaseKind.named(first.get("database")).newDatabase();
            settings.putAll(shared.installSettings());
        }
        settings.put("broker", ADAPTER);
        setup.install(settings);
    }

    @Override
    public void close() {
        if (shared != null) {
            shared.close();
        }
    }
}
