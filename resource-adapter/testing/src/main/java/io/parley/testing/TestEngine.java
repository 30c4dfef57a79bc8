package io.parley.testing;

import io.parley.BrokerException;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.activation.Readers;
import io.parley.engine.activation.binding.Handlers;
import io.parley.engine.dialog.CallErrors;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.definition.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.sql.DataSource;

/** The engine of one test, which does nothing unless it is told to. */
final class TestEngine {
    private final Engine engine;
    private final TestWorkers turns;
    private final Supplier<DataSource> dataSource;
    private final List<Map.Entry<ReaderSettings, WatchedProgram>> programs = new ArrayList<>();

    /** The engine has the settings of {@link #byHand}, and runs on the workers of these turns. */
    TestEngine(Engine engine, TestWorkers turns, Supplier<DataSource> dataSource) {
        this.engine = engine;
        this.turns = turns;
        this.dataSource = dataSource;
        engine.clock().stop();
    }

    /** An application's endpoint and routes are meant for its servers, and a test must not use them. */
    static EngineSettings byHand(EngineSettings settings) {
        return settings.withHousekeeping(false).withNetwork(NetworkSettings.DEFAULT.withEnabled(false));
    }

    Engine engine() {
        return engine;
    }

    DataSource dataSource() {
        return dataSource.get();
    }

    void register(ReaderSettings settings, Program program) {
        Catalog catalog = engine.definitions().current();
        if (catalog.queue(settings.queue()).isEmpty()) {
            throw CallErrors.unknownQueue(settings.queue(), catalog);
        }
        Handlers.of(program.type()).checkAgainst(catalog);
        programs.add(Map.entry(settings, new WatchedProgram(program)));
    }

    void deliver() {
        settle();
        List<Readers> readers = new ArrayList<>();
        turns.hold();
        try {
            programs.forEach(program -> readers.add(engine.activate(program.getKey(), program.getValue())));
            turns.runHeld();
            long before;
            do {
                before = calls();
                engine.runHousekeeping();
                turns.runHeld();
            } while (calls() != before);
        } finally {
            turns.release();
            readers.forEach(Readers::close);
        }
        programs.forEach(program -> program.getValue().throwFailedAssertion());
    }

    void settle() {
        if (engine.store().transactions().exists()) {
            throw new BrokerException("Nothing leaves before its transaction commits, so deliver and advance cannot"
                    + " be called inside one; call them after it.");
        }
        awaitWorkers();
        engine.runHousekeeping();
    }

    void awaitWorkers() {
        turns.awaitOthers();
    }

    private long calls() {
        return programs.stream()
                .mapToLong(program -> program.getValue().calls())
                .sum();
    }
}
