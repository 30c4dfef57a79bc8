package io.parley.engine.store.mysql;

import io.parley.engine.store.Backend;
import io.parley.engine.store.Dialect;
import io.parley.engine.store.Store;
import io.parley.engine.store.jdbc.Misconfiguration;
import io.parley.engine.store.jdbc.SqlFailures.Meaning;
import io.parley.engine.store.schema.SchemaDialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** MySQL or MariaDB. Their schemas are whole databases, so the broker's is a prefix to the names of its tables. */
public record MysqlDialect(String title, String oldest, String collation, String shareLock, String isolation)
        implements Dialect {
    public static final MysqlDialect MYSQL =
            new MysqlDialect("MySQL", "8.4", "utf8mb4_0900_bin", "FOR SHARE", "@@transaction_isolation");
    public static final MysqlDialect MARIADB =
            new MysqlDialect("MariaDB", "10.11", "utf8mb4_nopad_bin", "LOCK IN SHARE MODE", "@@tx_isolation");

    /** MySQL has no sequences. A connection's number keeps apart those that arrive in the same microsecond. */
    static final String ARRIVAL =
            "TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(6)) * 1024 + CONNECTION_ID() % 1024";

    static final long ARRIVALS_PER_MICROSECOND = 1024;

    @Override
    public String requirement() {
        return title + " " + oldest + " or later";
    }

    /** To MySQL's driver, MariaDB calls itself MySQL {@code 5.5.5-10.11.9-MariaDB}. */
    @Override
    public boolean accepts(DatabaseMetaData about) throws SQLException {
        String version = about.getDatabaseProductVersion().replaceFirst("^5\\.5\\.5-", "");
        String product = version.contains(MARIADB.title) ? MARIADB.title : about.getDatabaseProductName();
        return product.equals(title) && Arrays.compare(numbers(version), numbers(oldest)) >= 0;
    }

    private static int[] numbers(String version) {
        return Stream.of(version.split("\\D", 3))
                .limit(2)
                .mapToInt(Integer::parseInt)
                .toArray();
    }

    @Override
    public Backend backend(Store store) {
        return new MysqlBackend(store, this);
    }

    @Override
    public SchemaDialect schemas() {
        return new MysqlSchemas(this);
    }

    @Override
    public String inSchema(String sql, String schema) {
        // Each start reads all the scripts, so each pattern begins with fixed text, which halves the time.
        return sql.replace("'parley.", "'" + folded(schema) + "_")
                .replaceAll("parley\\.(?<=\\bparley\\.)([a-z_]\\w*)", "`" + folded(schema) + "_$1`")
                .replaceAll("FETCH FIRST (\\S+) ROWS? ONLY", "LIMIT $1")
                .replace("FETCH FIRST ROW ONLY", "LIMIT 1")
                .replace("OFFSET ? ROWS LIMIT ?", "LIMIT ?, ?")
                .replaceAll("OFFSET (\\d+) ROWS LIMIT 1", "LIMIT 1 OFFSET $1")
                .replaceAll("/\\*index=(\\w+)\\*/", "FORCE INDEX ($1)")
                .replaceAll("/\\*key=\\w+\\*/", "FORCE INDEX (PRIMARY)");
    }

    /** The collation is each column's and parameter's own. It is exact, for trailing spaces too. */
    @Override
    public String withTypes(String ddl) {
        String exact = " CHARACTER SET utf8mb4 COLLATE " + collation;
        return ddl.replaceAll("VARCHAR\\(\\d+\\)", "$0" + exact)
                        .replace("VARCHAR(32000)", "MEDIUMTEXT")
                        .replace("${text}", "LONGTEXT" + exact)
                        .replace("${uuid}", "BINARY(16)")
                        .replace("${bytes}", "LONGBLOB")
                        .replace("${shared}", shareLock)
                        .replace("${isolation}", isolation)
                        .replace("${arrival}", ARRIVAL)
                        .replace(" $$", "")
                + (ddl.startsWith("CREATE TABLE") ? " ENGINE=InnoDB ROW_FORMAT=DYNAMIC" : "");
    }

    /** By the server's codes, since the drivers differ in the states that they give. */
    @Override
    public Meaning meaning(SQLException failure) {
        return switch (failure.getErrorCode()) {
            case 1020, 1213 -> Meaning.DEADLOCK;
            case 1205 -> Meaning.LOCK_TIMEOUT;
            // The user has too many connections, the server has become read-only, or it has ended the session.
            case 1203, 1226, 1290, 1836, 1927, 4031 -> Meaning.OUTAGE;
            default -> Meaning.UNKNOWN;
        };
    }

    @Override
    public List<Misconfiguration> misconfigurations() {
        return List.of(
                Misconfiguration.outage(Misconfiguration.FULL_DISK, "HY000/1021", "HY000/1114"),
                Misconfiguration.refusal(
                        "Set an XA datasource's transaction-isolation to TRANSACTION_READ_COMMITTED", "25001/1568"));
    }
}
