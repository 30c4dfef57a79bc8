package io.parley.engine.script.statement;

import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.finding.Finding;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement says: {@link Ddl}, a {@link Conversation} verb, {@link Control}, or one of those below. */
public interface Command {
    /** The statements inside this one. */
    default List<Statement> inner() {
        return List.of();
    }

    /**
     * T-SQL that Parley does not run.
     *
     * @param harmless whether a script works as well without it, as with USE
     * @param variables those that it names, and so may set
     * @param creates an endpoint or a certificate that is not the broker's, though later statements cannot tell
     */
    record Foreign(
            String reason,
            boolean harmless,
            List<String> variables,
            @Nullable ObjectName creates) implements Command {
        public Foreign(String reason, boolean harmless) {
            this(reason, harmless, List.of(), null);
        }
    }

    /**
     * T-SQL that Parley does not run, and without which the statements after it would mean something else.
     *
     * @param untilGo whether that holds only for the rest of its batch
     */
    record FlowChange(String reason, boolean untilGo) implements Command {}

    /** USE. All databases that a script uses are the one broker. */
    record Use(String database) implements Command {
        public static final String REASON =
                "USE is passed over: there is one broker, in the database that is connected.";
    }

    /** A feature of Service Broker that Parley refuses by name. */
    record Unoffered(String reason) implements Command {}

    /**
     * A statement that cannot be run as it is written.
     *
     * @param matters whether that is certain and concerns the broker; if not, only running it is an error
     * @param attempted what it would have said, if that is known
     * @param variables those that it names, and so may set
     */
    record Broken(Finding error, boolean matters, @Nullable Command attempted, List<String> variables)
            implements Command {
        public Broken(Finding error, boolean matters, @Nullable Command attempted) {
            this(error, matters, attempted, List.of());
        }
    }
}
