package io.parley.engine.runner.query;

import io.parley.BrokerException;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The variables of one batch, and the {@code @@} values of the session. */
public final class Variables {
    private final Map<String, DataType> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Value> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Table> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Value> session = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    private record Table(List<Control.Declaration> columns, List<List<Value>> rows) {}

    public Variables() {
        Stream.of("@@ROWCOUNT", "@@ERROR", "@@TRANCOUNT").forEach(name -> setSession(name, 0));
        setSession("@@SPID", 1);
    }

    /** Forgets all that was declared. */
    public void endBatch() {
        types.clear();
        values.clear();
        tables.clear();
    }

    /** Makes a variable NULL, or a table variable empty. */
    public void declare(Control.Declaration variable) {
        DataType type = variable.type();
        if (type == null) {
            tables.put(variable.name(), new Table(variable.columns(), new ArrayList<>()));
        } else {
            types.put(variable.name(), type);
            values.put(variable.name(), new Value(type.kind(), null));
        }
    }

    public void set(String name, Value value) {
        values.put(name, Conversions.convert(value, type(name), 0));
    }

    /** From now on, reading the variable is refused: it was to be set by a statement that was not run. */
    public void spoil(String name) {
        (name.startsWith("@@") ? session : values).remove(name);
    }

    public void setSession(String name, @Nullable Object value) {
        session.put(name, Value.of(value));
    }

    public DataType type(String name) {
        DataType type = types.get(name);
        if (type == null) {
            throw undeclared(name, 137);
        }
        return type;
    }

    /**
     * Adds rows to a table variable.
     *
     * @param needed how many of the rows' columns the table must have; it may lack those that come after
     */
    public void insert(String name, Rows added, int needed) {
        Table table = table(name);
        if (table.columns.size() < needed
                || table.columns.size() > added.columns().size()) {
            throw new BrokerException(
                    213,
                    name + " has " + table.columns.size() + " columns and is given "
                            + added.columns().size() + "; make them agree.");
        }
        table.rows.addAll(added.rows().stream()
                .map(row -> IntStream.range(0, table.columns.size())
                        .mapToObj(i -> Conversions.convert(
                                row.get(i),
                                Objects.requireNonNull(table.columns.get(i).type()),
                                0))
                        .toList())
                .toList());
    }

    Value get(String name) {
        Value value = (name.startsWith("@@") ? session : values).get(name);
        if (value != null) {
            return value;
        }
        boolean spoiled = types.containsKey(name) || name.equalsIgnoreCase("@@ROWCOUNT");
        if (name.startsWith("@@") && !spoiled) {
            throw new UncatchableException(
                    name + " is not known here; Parley has @@ROWCOUNT, @@ERROR and @@TRANCOUNT.");
        }
        throw spoiled
                ? new UncatchableException("The value of " + name + " comes from a statement that is not run.")
                : undeclared(name, 137);
    }

    /** What ERROR_NUMBER() and its like give: NULL unless the session has set it. */
    Value session(String function) {
        return session.getOrDefault(function, Value.NULL);
    }

    RowSource<List<Value>> view(String name) {
        Table table = table(name);
        RowSource<List<Value>> view = RowSource.of(table::rows);
        IntStream.range(0, table.columns.size())
                .forEach(i -> view.column(table.columns.get(i).name(), row -> row.get(i)));
        return view;
    }

    private Table table(String name) {
        Table table = tables.get(name);
        if (table == null) {
            throw undeclared(name, 1087);
        }
        return table;
    }

    private static UncatchableException undeclared(String name, int number) {
        return new UncatchableException(
                number,
                "The variable " + name + " is not declared; DECLARE it in this batch, since GO forgets all variables.");
    }
}
