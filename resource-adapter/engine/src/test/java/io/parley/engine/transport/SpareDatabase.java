package io.parley.engine.transport;

import io.parley.engine.Engine;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.FirstState;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.util.ArrayList;
import java.util.List;

/** A database with an empty broker of its own id, which one test after another borrows. Closing gives it back. */
record SpareDatabase(TestDatabase database, FirstState first) implements AutoCloseable {
    private static final List<SpareDatabase> IDLE = new ArrayList<>();

    static synchronized SpareDatabase borrow(DatabaseKind kind) {
        SpareDatabase spare = IDLE.stream()
                .filter(idle -> idle.database.kind() == kind)
                .findFirst()
                .orElseGet(() -> create(kind));
        IDLE.remove(spare);
        return spare;
    }

    private static SpareDatabase create(DatabaseKind kind) {
        TestDatabase database = kind.newDatabase();
        if (System.getProperty(PostgresCluster.URL_PROPERTY) != null && kind == DatabaseKind.POSTGRESQL) {
            Runtime.getRuntime().addShutdownHook(new Thread(database::close));
        }
        try (var platform = new TestPlatform(database)) {
            Engine.start(Conformance.BY_HAND, platform.host()).close();
        }
        return new SpareDatabase(database, new FirstState(database));
    }

    @Override
    public void close() {
        first.restore();
        synchronized (SpareDatabase.class) {
            IDLE.add(this);
        }
    }
}
