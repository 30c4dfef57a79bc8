package io.parley.cli.access;

import io.parley.BrokerException;
import io.parley.engine.Engine;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.store.SupportedDatabase;
import io.parley.engine.store.Transactions;
import io.parley.engine.store.jdbc.SqlFailures;
import io.parley.engine.store.schema.SchemaInstaller;
import io.parley.engine.store.schema.SchemaInstaller.Allowed;
import io.parley.standalone.internal.EmbeddedEngine;
import io.parley.standalone.pool.JdbcTarget;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Function;

/** The broker's database, for as long as one command takes. No command's engine creates or migrates the schema itself. */
public final class BrokerDatabase implements AutoCloseable {
    private interface Step<T> {
        T take(Connection connection) throws SQLException;
    }

    private final JdbcTarget target;
    private final EngineSettings settings;
    private final Allowed allowed;

    /** @param wanted what the command would do to the schema, unless the settings forbid it */
    public BrokerDatabase(JdbcTarget target, EngineSettings settings, Allowed wanted) {
        this.allowed = settings.migrate() ? wanted : Allowed.VERIFY;
        this.target = allowed == Allowed.VERIFY ? target.asItIs() : target;
        // The servers know how long the audit is to be kept.
        this.settings = settings.withMigrate(false).withAuditRetention(EngineSettings.LONGEST_AUDIT_RETENTION);
    }

    /** Brings the schema up to date as far as that is allowed, or throws. Returns the version that it was at. */
    public int install(List<String> grants) {
        return connected(connection -> new SchemaInstaller(connection, settings.schema()).install(allowed, grants));
    }

    /** Whether there is more than the empty tables. Throws unless those are there, at this release's version. */
    public boolean holdsBroker() {
        install(List.of());
        return connected(connection -> new SchemaInstaller(connection, settings.schema()).holdsBroker());
    }

    public String name() {
        return connected(connection -> SupportedDatabase.dialectOf(connection).databaseName(connection));
    }

    /** Works on the broker that is there. */
    public <T> T operate(Function<Engine, T> work) {
        if (!holdsBroker()) {
            throw new BrokerException("Schema " + settings.schema()
                    + " has the tables, but no broker has run on them yet; start one, or use 'parley apply'.");
        }
        return withEngine(settings.withHousekeeping(false), work);
    }

    /** The same in a transaction that is rolled back, so that nothing stays of what the engine notes on the way. */
    public <T> T look(Function<Engine, T> work) {
        return operate(engine -> {
            Transactions transactions = engine.store().transactions();
            transactions.begin(0);
            try {
                return work.apply(engine);
            } finally {
                transactions.rollBack(new BrokerException("The command only looks."));
            }
        });
    }

    /** Works on the broker, which is new if there was none. */
    public <T> T define(Function<Engine, T> work) {
        install(List.of());
        return withEngine(settings.withHousekeeping(false), work);
    }

    /** The same, while timers, held messages and the reaper are attended to. */
    public <T> T run(Function<Engine, T> work) {
        install(List.of());
        return withEngine(settings.withHousekeeping(true), work);
    }

    @Override
    public void close() {
        target.shutDown();
    }

    private <T> T withEngine(EngineSettings chosen, Function<Engine, T> work) {
        try (var running = new EmbeddedEngine(target.asItIs().open(), chosen)) {
            return work.apply(running.engine());
        }
    }

    private <T> T connected(Step<T> step) {
        try (Connection connection = target.connect()) {
            return step.take(connection);
        } catch (SQLException e) {
            throw SqlFailures.translate("Schema " + settings.schema() + " could not be opened", e);
        }
    }
}
