package io.parley.engine.store.schema;

import io.parley.BrokerException;
import io.parley.engine.store.Dialect;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The SQL that the owner of the broker's tables runs where the broker itself has {@code migrate=false}. */
public record DbaScript(Dialect dialect, String schema) {
    /**
     * Brings the schema to this release's version.
     *
     * @param from the version that it is at; 0 for none
     * @param role who is to be granted what the broker needs; without one, the grants are a comment
     */
    public String text(int from, @Nullable String role) {
        if (from > 0
                && from < SchemaScripts.VERSION
                && dialect.schemas().layout().migration().isEmpty()) {
            throw new BrokerException(
                    "No release has had a schema of version " + from + " on " + dialect.title() + ".");
        }
        List<String> statements = dialect.schemas()
                .dbaScript(new SchemaScripts(dialect, schema, from), role == null ? List.of() : grants(role));
        return statements.stream().map(statement -> statement + ";\n\n").collect(Collectors.joining())
                + (role == null ? grantsAsComment() : "");
    }

    /** All that a broker needs of tables that it does not own. */
    public List<String> grants(String role) {
        List<String> grants = dialect.schemas().grants(new SchemaScripts(dialect, schema, 0), role);
        if (grants.isEmpty()) {
            throw new BrokerException("On " + dialect.title() + " the broker maintains its tables, which no grant"
                    + " allows; let it connect as the user who owns them.");
        }
        return grants;
    }

    /** The grants for a reader, who has yet to name the role. */
    public String grantsAsComment() {
        List<String> grants = dialect.schemas().grants(new SchemaScripts(dialect, schema, 0), "ROLE");
        return grants.isEmpty()
                ? ""
                : "-- Unless the broker's role owns the tables, it needs these grants, and again after each migration.\n"
                        + "-- 'parley schema --grant-to ROLE' fills in its name.\n"
                        + grants.stream().map(grant -> "-- " + grant + ";\n").collect(Collectors.joining());
    }
}
