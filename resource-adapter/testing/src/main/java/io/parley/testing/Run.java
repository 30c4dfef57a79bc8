package io.parley.testing;

import io.parley.BrokerException;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.activation.binding.Handlers;
import io.parley.engine.dialog.Refusals;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.script.ScriptSource;
import io.parley.standalone.internal.EmbeddedEngine;
import io.parley.standalone.internal.Resources;
import io.parley.standalone.pool.JdbcTarget;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;

/** The broker of one test. */
final class Run implements AutoCloseable {
    // An application's endpoint and routes are meant for its servers, and a test must not use them.
    private static final EngineSettings BY_HAND =
            EngineSettings.DEFAULT.withHousekeeping(false).withNetwork(NetworkSettings.DEFAULT.withEnabled(false));

    private final MemoryDatabase database;
    private final Turns turns = new Turns();
    private final List<Map.Entry<ReaderSettings, WatchedProgram>> programs = new ArrayList<>();
    private final EmbeddedEngine host;

    Run(List<ScriptSource> scripts) {
        WarmUp.begin(scripts);
        database = MemoryDatabase.take();
        host = new EmbeddedEngine(
                new JdbcTarget(database.url(), null, null, Resources.DEFAULT_MAX_CONNECTIONS).open(),
                BY_HAND,
                turns::over);
        try {
            engine().clock().stop();
            engine().deploy("test", scripts);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    String url() {
        return database.url();
    }

    Engine engine() {
        return host.engine();
    }

    DataSource dataSource() {
        database.markChanged();
        return host.resources().dataSource();
    }

    void register(ReaderSettings settings, Object handlers) {
        Catalog catalog = engine().definitions().current();
        if (catalog.queue(settings.queue()).isEmpty()) {
            throw Refusals.unknownQueue(settings.queue(), catalog);
        }
        Handlers.of(handlers.getClass()).checkAgainst(catalog);
        programs.add(Map.entry(settings, new WatchedProgram(Program.of(handlers))));
    }

    void deliver() {
        settle();
        List<Readers> readers = new ArrayList<>();
        turns.hold();
        try {
            programs.forEach(program -> readers.add(engine().activate(program.getKey(), program.getValue())));
            turns.runHeld();
            long before;
            do {
                before = calls();
                engine().runHousekeeping();
                turns.runHeld();
            } while (calls() != before);
        } finally {
            turns.release();
            readers.forEach(Readers::close);
        }
        programs.forEach(program -> program.getValue().throwFailedAssertion());
    }

    void settle() {
        if (engine().store().transactions().exists()) {
            throw new BrokerException("Nothing leaves before its transaction commits, so deliver and advance cannot"
                    + " be called inside one; call them after it.");
        }
        awaitWorkers();
        engine().runHousekeeping();
    }

    void awaitWorkers() {
        turns.awaitOthers();
    }

    @Override
    public void close() {
        try (database) {
            host.close();
        }
    }

    private long calls() {
        return programs.stream()
                .mapToLong(program -> program.getValue().calls())
                .sum();
    }
}
