package io.parley.engine.script.statement;

import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Permission;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A statement that changes the definitions. Applying it checks nothing here; the rules are the catalog's. */
public interface Ddl extends Command {
    /** What a statement needs to know at the moment that it runs. */
    interface Context {
        Instant now();

        /** The value of an expression, as text. */
        String text(Expression expression);

        /** The content of a file that the statement names. */
        byte[] file(String path);

        /** Whether it is no error to ask for what is so already, such as to add a contract that a service has. */
        boolean lenient();

        void warn(String message);

        /** Where a file that the statement is to write goes. */
        Path output(String path);

        /** Whether the script has access to files, and the folder of this one exists. */
        boolean canWrite(String path);

        CertificateBackups backups();

        /** What the statement leaves to be done once the definitions have been changed. It adds to this. */
        List<KeyStep> keySteps();
    }

    /**
     * CREATE.
     *
     * @param options the names of those that it writes out
     * @param file the one that a certificate comes from
     */
    record Create(
            ObjectName name,
            Function<Context, Definition> definition,
            Set<String> options,
            @Nullable String file) implements Ddl {
        public Create(ObjectName name, Function<Context, Definition> definition) {
            this(name, definition, Set.of(), null);
        }
    }

    /** ALTER, likewise. */
    record Alter(ObjectName name, BiFunction<Definition, Context, Definition> edit, Set<String> options)
            implements Ddl {
        public Alter(ObjectName name, BiFunction<Definition, Context, Definition> edit) {
            this(name, edit, Set.of());
        }

        public static <T extends Definition> Alter of(ObjectName name, Class<T> type, BiFunction<T, Context, T> edit) {
            return new Alter(name, (definition, around) -> edit.apply(type.cast(definition), around));
        }
    }

    /** DROP. */
    record Drop(List<ObjectName> names, boolean ifExists) implements Ddl {}

    /**
     * GRANT, DENY or REVOKE.
     *
     * @param on null for the broker as a whole
     * @param maybeForeign whether the object may as well be a table or a procedure as a queue
     */
    record Permit(List<Permission> permissions, @Nullable ObjectName on, boolean revoke, boolean maybeForeign)
            implements Ddl {}

    /**
     * The broker's options in ALTER DATABASE.
     *
     * @param database null for CURRENT
     */
    record SetBroker(@Nullable String database, List<BrokerOption> options) implements Ddl {}

    /** One of those options. */
    enum BrokerOption {
        ENABLE_BROKER,
        DISABLE_BROKER,
        NEW_BROKER,
        ERROR_BROKER_CONVERSATIONS,
        HONOR_PRIORITY,
        IGNORE_PRIORITY;

        public boolean concernsPriority() {
            return this == HONOR_PRIORITY || this == IGNORE_PRIORITY;
        }

        /** Whether it does something to the open dialogs each time that it runs. */
        public boolean endsDialogs() {
            return this == NEW_BROKER || this == ERROR_BROKER_CONVERSATIONS;
        }
    }
}
