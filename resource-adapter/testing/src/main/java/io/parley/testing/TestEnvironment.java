package io.parley.testing;

import io.parley.BrokerException;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.script.source.ScriptSource;
import io.parley.standalone.internal.EmbeddedEngine;
import io.parley.standalone.internal.Resources;
import io.parley.standalone.pool.JdbcTarget;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The database, the engine and the beans of one test. */
final class TestEnvironment implements AutoCloseable {
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final EmptyDatabase database;
    private final Resources resources;
    private final TestEngine run;
    private @Nullable PersistenceUnits units;
    private @Nullable Beans beans;

    TestEnvironment(TestSetup setup) {
        List<ScriptSource> scripts = setup.scripts().get();
        database = setup.serverUrl() == null ? MemoryDatabase.take() : new ServerDatabase(setup.serverUrl());
        closers.push(database::close);
        try {
            var turns = new TestWorkers();
            resources = new JdbcTarget(database.url(), null, null, Resources.DEFAULT_MAX_CONNECTIONS).open();
            var embedded = new EmbeddedEngine(resources, TestEngine.byHand(EngineSettings.DEFAULT), turns::over);
            closers.push(embedded::close);
            run = new TestEngine(embedded.engine(), turns, this::dataSource);
            run.engine().deploy("test", scripts);
            if (!setup.beans().isEmpty()) {
                startBeans(setup.beans());
            }
        } catch (RuntimeException e) {
            closeAll(closers);
            throw e;
        }
    }

    String url() {
        return database.url();
    }

    TestEngine run() {
        return run;
    }

    JtaTransactions transactions() {
        return resources.transactions();
    }

    PersistenceUnits persistenceUnits() {
        if (units == null) {
            units = new PersistenceUnits(dataSource(), transactions());
            closers.push(units::close);
        }
        return units;
    }

    <T> T bean(Class<T> type) {
        if (beans == null) {
            throw new BrokerException("This TestBroker has no beans; name them in withBeans.");
        }
        return beans.get(type);
    }

    @Override
    public void close() {
        closeAll(closers);
    }

    private DataSource dataSource() {
        database.markChanged();
        return resources.dataSource();
    }

    private void startBeans(List<Class<?>> classes) {
        try {
            Class.forName("org.jboss.weld.environment.se.Weld");
        } catch (ClassNotFoundException e) {
            throw new BrokerException(
                    "withBeans needs Weld; add org.jboss.weld.se:weld-se-core with the scope test.", e);
        }
        beans = new Beans(classes, this);
        closers.push(beans::close);
        beans.start();
    }

    /** Each one, also after another has failed. */
    private static void closeAll(Deque<Runnable> closers) {
        Runnable next = closers.poll();
        if (next != null) {
            try {
                next.run();
            } finally {
                closeAll(closers);
            }
        }
    }
}
