package io.parley.engine.runner.remote;

import io.parley.ResultTable;
import io.parley.engine.runner.ScriptRunner;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.session.Output;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.Conversation;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.statement.ScriptContents;
import io.parley.engine.script.statement.Statement;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * All that scripts gave where they ran, in plain values that can be sent to whoever asked.
 *
 * @param applied the outcome of an apply that succeeded
 * @param errors why they stopped; none if they did not
 */
public record Transcript(List<Item> items, Scripts.@Nullable Applied applied, List<Finding> errors) {
    /** One call of an {@link Output}. Exactly one part is there. */
    public record Item(
            @Nullable Table table,
            @Nullable String printed,
            @Nullable Finding notice) {
        /** Makes the call. */
        public void replay(Output output) {
            if (table != null) {
                output.result(new ResultTable(
                        table.columns,
                        table.rows.stream()
                                .map(row -> row.stream()
                                        .<@Nullable Object>map(Cell::value)
                                        .toList())
                                .toList()));
            }
            Optional.ofNullable(printed).ifPresent(output::print);
            Optional.ofNullable(notice).ifPresent(output::notice);
        }
    }

    /** Turns each call into an item. */
    record Recorder(Consumer<Item> items, Runnable confirmation) implements Output {
        @Override
        public void result(ResultTable table) {
            List<List<Cell>> rows = table.rows().stream()
                    .map(row -> row.stream().map(Cell::of).toList())
                    .toList();
            items.accept(new Item(new Table(table.columns(), rows), null, null));
        }

        @Override
        public void print(String text) {
            items.accept(new Item(null, text, null));
        }

        @Override
        public void notice(Finding finding) {
            items.accept(new Item(null, null, finding));
        }

        @Override
        public void confirm() {
            confirmation.run();
        }
    }

    /** A {@link ResultTable}. */
    public record Table(List<String> columns, List<List<Cell>> rows) {}

    /** A value as text, with the type that it had. */
    public record Cell(Type type, String text) {
        /** The types that a {@link ResultTable} holds. */
        public enum Type {
            NULL,
            TEXT,
            INTEGER,
            DECIMAL,
            GUID,
            TIME,
            BINARY
        }

        private static Cell of(@Nullable Object value) {
            if (value == null) {
                return new Cell(Type.NULL, "");
            }
            if (value instanceof byte[] bytes) {
                return new Cell(Type.BINARY, Base64.getEncoder().encodeToString(bytes));
            }
            return new Cell(TYPES.getOrDefault(value.getClass(), Type.TEXT), value.toString());
        }

        private @Nullable Object value() {
            return switch (type) {
                case NULL -> null;
                case TEXT -> text;
                case INTEGER -> Long.valueOf(text);
                case DECIMAL -> new BigDecimal(text);
                case GUID -> UUID.fromString(text);
                case TIME -> Instant.parse(text);
                case BINARY -> Base64.getDecoder().decode(text);
            };
        }
    }

    private static final Map<Class<?>, Cell.Type> TYPES = Map.of(
            Long.class,
            Cell.Type.INTEGER,
            BigDecimal.class,
            Cell.Type.DECIMAL,
            UUID.class,
            Cell.Type.GUID,
            Instant.class,
            Cell.Type.TIME);

    /**
     * Runs the scripts in order, up to the first failure. A transcript can be lost after all has committed, so scripts
     * that would put received messages in it are refused.
     */
    public static Transcript ofRun(ScriptRunner scripts, List<Script> toRun) {
        List<Item> items = new ArrayList<>();
        try {
            refuseShowingReceived(toRun);
            scripts.interpreter(new Recorder(items::add, () -> {})).run(toRun);
            return new Transcript(items, null, List.of());
        } catch (ScriptException e) {
            return new Transcript(items, null, e.errors());
        }
    }

    private static void refuseShowingReceived(List<Script> scripts) {
        boolean afterReceive = false;
        for (Script script : scripts) {
            for (Statement statement : ScriptContents.statements(script)) {
                afterReceive |= statement.command() instanceof Conversation.Receive;
                if (afterReceive && shows(statement.command())) {
                    throw new ScriptException(
                            statement.at(),
                            0,
                            "This request cannot give back what RECEIVE takes, since the messages would be lost with"
                                    + " the answer; use run/live, as this release's parley command does.");
                }
            }
        }
    }

    private static boolean shows(Command command) {
        boolean query = command instanceof Control.Select
                || (command instanceof Conversation.Receive receive && receive.into() == null);
        return command instanceof Control.Print
                || (query && ScriptContents.assigned(command).isEmpty());
    }

    public static Transcript ofApply(ScriptRunner scripts, List<Script> toApply, Scripts.Mode mode) {
        try {
            return new Transcript(List.of(), scripts.apply(toApply, mode), List.of());
        } catch (ScriptException e) {
            return new Transcript(List.of(), null, e.errors());
        }
    }
}
