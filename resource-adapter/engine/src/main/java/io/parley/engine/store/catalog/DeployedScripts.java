package io.parley.engine.store.catalog;

import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What each application last deployed: its scripts' checksums and options. Hold the lock on the definitions to use it. */
public record DeployedScripts(Sql sql) {
    private record Deployed(int id, String application, String script, String checksum) {}

    /** The options that an application's scripts wrote out, as the catalog's rules encode them. */
    public record Options(int id, String application, String digests) {}

    /** The options of all applications, the latest deployment first. */
    public List<Options> options() {
        return sql
                .query(
                        "SELECT id, application, digests FROM parley.deployed_options",
                        row -> new Options(row.integer(), row.text(), row.text()))
                .stream()
                .sorted(Comparator.comparingInt(Options::id).reversed())
                .toList();
    }

    /** The applications that have checksums but no options, as on version 1 of the schema. */
    public Set<String> withoutOptions() {
        Set<String> applications =
                new HashSet<>(sql.query("SELECT application FROM parley.deployed_script", Row::text));
        sql.query("SELECT application FROM parley.deployed_options", Row::text).forEach(applications::remove);
        return applications;
    }

    /** Replaces the options of an application. */
    public void recordOptions(String application, String digests) {
        int lastId = 0;
        for (Options row : options()) {
            lastId = Math.max(lastId, row.id);
            if (row.application.equals(application)) {
                sql.write("DELETE FROM parley.deployed_options WHERE id = ?", row.id);
            }
        }
        sql.write(
                "INSERT INTO parley.deployed_options (id, application, digests) VALUES (?, ?, ?)",
                lastId + 1,
                application,
                digests);
    }

    /** The checksums by script name. */
    public Map<String, String> checksums(String application) {
        Map<String, String> checksums = new HashMap<>();
        for (Deployed row : all()) {
            if (row.application.equals(application)) {
                checksums.put(row.script, row.checksum);
            }
        }
        return checksums;
    }

    /** Replaces all checksums of an application. */
    public void record(String application, Map<String, String> checksums) {
        int lastId = 0;
        for (Deployed row : all()) {
            lastId = Math.max(lastId, row.id);
            if (row.application.equals(application)) {
                sql.write("DELETE FROM parley.deployed_script WHERE id = ?", row.id);
            }
        }
        for (Map.Entry<String, String> script : checksums.entrySet()) {
            sql.write(
                    "INSERT INTO parley.deployed_script (id, application, script, checksum) VALUES (?, ?, ?, ?)",
                    ++lastId,
                    application,
                    script.getKey(),
                    script.getValue());
        }
    }

    private List<Deployed> all() {
        return sql.query(
                "SELECT id, application, script, checksum FROM parley.deployed_script",
                row -> new Deployed(row.integer(), row.text(), row.text(), row.text()));
    }
}
