package io.parley.engine.cluster;

import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.Pending;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.sql.SQLException;
import java.util.List;

/** One server of a cluster, with its own pool and threads. */
record Member(TestPlatform platform, Engine engine) implements AutoCloseable {
    static Member join(TestDatabase database, String url, EngineSettings settings) {
        var platform = new TestPlatform(database, url);
        try {
            return new Member(platform, Engine.start(settings, platform.host()));
        } catch (RuntimeException e) {
            platform.close();
            throw e;
        }
    }

    BrokerConnection broker() {
        return engine.createConnection();
    }

    DialogBuilder newDialog() {
        return broker().newDialog("Client", "Server").contract("Talk");
    }

    Dialog send(String... texts) {
        return Conformance.send(newDialog().begin(), texts);
    }

    void read(String queue, int readers, Object handlers) {
        engine.activate(new ReaderSettings(queue, readers, 100, 1, 0), Program.of(handlers));
    }

    /** Waits for the next message of a queue. */
    List<String> receive(String queue) {
        return platform.inTransaction(
                () -> Conformance.labels(broker().queue(queue).receive(1, Pending.PATIENCE)));
    }

    /** An application's write, in the calling thread's transaction. */
    void record(String entry) throws SQLException {
        platform.update("INSERT INTO ledger VALUES (?)", entry);
    }

    @Override
    public void close() {
        try (platform;
                engine) {
            platform.closeSessions();
        }
    }
}
