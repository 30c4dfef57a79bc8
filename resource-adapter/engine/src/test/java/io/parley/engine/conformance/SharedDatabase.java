package io.parley.engine.conformance;

import io.parley.engine.Engine;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.FirstState;
import io.parley.engine.testing.PostgresCluster;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.util.EnumMap;
import java.util.Map;

/**
 * One database of each kind for the whole suite, put back to its first state for each test. A new schema each time
 * would cost Derby seconds in compiling statements.
 */
public final class SharedDatabase {
    public static final String DEFINITIONS = """
            CREATE MESSAGE TYPE Request;
            CREATE MESSAGE TYPE Reply;
            CREATE MESSAGE TYPE Note;
            CREATE MESSAGE TYPE Document VALIDATION = WELL_FORMED_XML;
            CREATE MESSAGE TYPE Ping VALIDATION = EMPTY;
            CREATE CONTRACT Talk (Request SENT BY INITIATOR, Reply SENT BY TARGET, Note SENT BY ANY,
                                  Document SENT BY ANY, Ping SENT BY ANY);
            CREATE QUEUE ClientQueue;
            CREATE QUEUE ServerQueue;
            CREATE SERVICE Client ON QUEUE ClientQueue;
            CREATE SERVICE Server ON QUEUE ServerQueue (Talk, [DEFAULT]);
            """;

    private static final Map<DatabaseKind, SharedDatabase> ALL = new EnumMap<>(DatabaseKind.class);

    private final TestDatabase database;
    private final FirstState first;

    private SharedDatabase(DatabaseKind kind) {
        database = kind.newDatabase();
        if (System.getProperty(PostgresCluster.URL_PROPERTY) != null && kind == DatabaseKind.POSTGRESQL) {
            Runtime.getRuntime().addShutdownHook(new Thread(database::close));
        }
        install(database);
        first = new FirstState(database);
    }

    static synchronized SharedDatabase of(DatabaseKind kind) {
        return ALL.computeIfAbsent(kind, SharedDatabase::new);
    }

    /** The suite's database as it was at first, for a test that starts its own engines. It must not close it. */
    public static TestDatabase fresh(DatabaseKind kind) {
        return of(kind).reset();
    }

    /** Gives an empty database the broker's tables, the suite's definitions and an application's table. */
    public static void install(TestDatabase database) {
        database.execute("CREATE TABLE ledger (entry VARCHAR(100))");
        try (var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            engine.createConnection().admin().execute(DEFINITIONS);
        }
    }

    /** The database as it was at first. No engine may be running on it. */
    TestDatabase reset() {
        database.execute("DELETE FROM ledger");
        return first.restore();
    }

    /** The tables, other than those of definitions, servers and the audit, that have more rows than at first. */
    Map<String, Long> leftovers() {
        Map<String, Long> counts = database.rowCounts("parley");
        // Derby reuses one of these rows for each transaction that is open at the same time.
        counts.remove("write_stamp");
        counts.entrySet()
                .removeIf(table -> table.getKey().matches("def_.*|server(_.*)?|audit_entry|trend|named_lock|notice")
                        || table.getValue() <= first.rows(table.getKey()));
        return counts;
    }
}
