package io.parley.engine.store.mysql;

import io.parley.BrokerException;
import io.parley.engine.store.jdbc.DirectConnection;
import io.parley.engine.store.jdbc.Row;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** Refuses a setup in which the broker could not keep its promises. */
record MysqlRequirements(DirectConnection db) {
    /** A name has up to 64 characters, and the longest view's takes the rest. */
    private static final int LONGEST_SCHEMA = 22;

    private static final String PRIMARIES = """
            SHOW VARIABLES WHERE (variable_name, value) IN (('wsrep_on', 'ON'), ('group_replication_single_primary_mode', 'OFF'))""";
    private static final String SETTINGS = """
            SELECT CASE WHEN DATABASE() IS NULL THEN 'the URL names no database; add one'
                WHEN @@max_allowed_packet < 16777216 THEN 'max_allowed_packet is under 16M; raise it'
                WHEN @@innodb_rollback_on_timeout THEN 'innodb_rollback_on_timeout is on, so trying a lock could undo work; turn it off'
                WHEN HEX(?) <> 'F09F9880' OR @@character_set_results NOT IN ('utf8mb4', 'binary')
                    THEN 'the connection would change some text; let it use the character set utf8mb4' ELSE '' END""";
    private static final String NOT_INNODB =
            "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND engine <> 'InnoDB'";

    void check(Stream<String> ownTables) throws SQLException {
        String setting = db.query(SETTINGS, Row::text, "😀").get(0);
        refuse(!setting.isEmpty(), setting);
        refuse(db.schema().length() > LONGEST_SCHEMA, "its name has over " + LONGEST_SCHEMA + " characters");
        refuse(
                db.exists(PRIMARIES),
                "the server is in a cluster with several primaries (Galera, or Group Replication in multi-primary mode),"
                        + " whose row locks do not reach across nodes; use a server with one primary");
        List<String> tables =
                ownTables.filter(db.query(NOT_INNODB, Row::text)::contains).toList();
        refuse(!tables.isEmpty(), tables + " must be InnoDB, for transactions and row locks; use ALTER TABLE");
    }

    private static void refuse(boolean unsuitable, String why) {
        if (unsuitable) {
            throw new BrokerException("The broker's schema cannot be used: " + why + ".");
        }
    }
}
