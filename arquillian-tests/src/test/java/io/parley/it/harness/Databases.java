package io.parley.it.harness;

import io.parley.demo.server.Management;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.it.app.InWildFly;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jboss.dmr.ModelNode;

/** New databases of the kind that this run is for. */
public final class Databases {
    private static final List<TestDatabase> CREATED = new CopyOnWriteArrayList<>();

    private Databases() {}

    /** As {@code install.cli} takes it. */
    public static String name() {
        return System.getProperty(InWildFly.DATABASE_PROPERTY, "derby");
    }

    public static boolean isDerby() {
        return name().equals("derby");
    }

    /** The settings that give {@code install.cli} an empty database. */
    public static Map<String, String> create() {
        if (isDerby()) {
            return new HashMap<>(Map.of("database", name()));
        }
        TestDatabase database = kind().newDatabase();
        CREATED.add(database);
        return database.installSettings();
    }

    public static DatabaseKind kind() {
        return DatabaseKind.named(name());
    }

    public static String xaClass(DatabaseKind kind) {
        return switch (kind) {
            case DERBY -> "org.apache.derby.jdbc.EmbeddedXADataSource";
            case POSTGRESQL -> "org.postgresql.xa.PGXADataSource";
            case MARIADB -> "org.mariadb.jdbc.MariaDbDataSource";
            case MYSQL -> "com.mysql.cj.jdbc.MysqlXADataSource";
        };
    }

    /** Gives a running server an XA datasource on an empty database. */
    public static void addXaDataSource(Management server, String jndiName) {
        String address = "/subsystem=datasources/xa-data-source=xa";
        var steps = new ModelNode();
        steps.add(Management.operation(
                address,
                "add",
                Map.of(
                        "jndi-name",
                        jndiName,
                        "driver-name",
                        "parley-" + name(),
                        "xa-datasource-class",
                        xaClass(kind()))));
        Map<String, String> properties = isDerby()
                ? Map.of("DatabaseName", "memory:xa", "CreateDatabase", "create")
                : Map.of("Url", create().get("url"));
        properties.forEach((name, value) -> steps.add(
                Management.operation(address + "/xa-datasource-properties=" + name, "add", Map.of("value", value))));
        server.run("/", "composite", Map.of("steps", steps));
    }

    static void dropAll() {
        CREATED.forEach(TestDatabase::close);
        CREATED.clear();
    }
}
