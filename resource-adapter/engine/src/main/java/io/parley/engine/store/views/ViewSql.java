package io.parley.engine.store.views;

import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.view.ObjectNumbers;
import io.parley.engine.model.view.Term;
import io.parley.engine.model.view.ViewDefinition;
import io.parley.engine.model.view.ViewDefinition.InShell;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the views' definitions in one database's SQL. A view selects from its {@link ViewRows}, as {@code r}. */
public record ViewSql(ViewDialect dialect) {
    /** The statements that create them, once the tables and the view {@code side_state} exist. */
    public List<String> statements() {
        var rows = new ViewRows(dialect);
        List<String> statements = new ArrayList<>(List.of(create("running_server", rows.runningServers())));
        for (ViewDefinition<?> view : ViewDefinition.inSql()) {
            statements.add(create(view.name(), select(view) + "\nFROM " + rows.of(view.name()) + " r"));
        }
        return statements;
    }

    private String create(String view, String query) {
        return dialect.createView() + " parley." + view + " AS\n" + query;
    }

    private String select(ViewDefinition<?> view) {
        return view.columns().stream()
                .filter(column -> column.inShell() != InShell.ONLY)
                .map(column -> typed(column.term()) + " AS " + column.name())
                .collect(Collectors.joining(",\n       ", "SELECT ", ""));
    }

    private String typed(Term<?> term) {
        return term instanceof Term.Constant<?> it && it.value() == null
                ? "CAST(NULL AS " + dialect.words().integer() + ")"
                : sql(term);
    }

    private String sql(Term<?> term) {
        if (term instanceof Term.Stored<?> it) {
            return "r." + it.column();
        } else if (term instanceof Term.ObjectId<?> it) {
            return "r." + it.column();
        } else if (term instanceof Term.WholeBody<?>) {
            return dialect.wholeBody();
        } else if (term instanceof Term.MessageId<?> it) {
            return dialect.messageId(sql(it.sent()));
        } else if (term instanceof Term.Constant<?> it) {
            return literal(it.value());
        } else if (term instanceof Term.IdOf<?> it) {
            return idOf(it.kind(), it.name());
        } else if (term instanceof Term.UserId<?> it) {
            return "CASE WHEN LOWER(COALESCE(" + sql(it.name()) + ", 'dbo')) = 'dbo' THEN " + ObjectNumbers.DBO
                    + " ELSE " + idOf(ObjectKind.USER, it.name()) + " END";
        } else if (term instanceof Term.IsBuiltIn<?> it) {
            return sql(it.id()) + " < " + BuiltIns.FIRST_USER_ID;
        } else if (term instanceof Term.Time<?> it) {
            return dialect.time(sql(it.millis()));
        } else if (term instanceof Term.Until<?> it) {
            return "CASE WHEN " + sql(it.millis()) + " BETWEEN 1 AND " + it.last() + " THEN " + sql(it.millis())
                    + " END";
        } else if (term instanceof Term.HasCome<?> it) {
            return sql(it.millis()) + " <= " + dialect.now();
        } else if (term instanceof Term.SecondsSince<?> it) {
            return "(" + dialect.now() + " - " + sql(it.millis()) + ") "
                    + dialect.words().division() + " 1000";
        } else if (term instanceof Term.IsNull<?> it) {
            return sql(it.subject()) + " IS NULL";
        } else if (term instanceof Term.In<?> it) {
            return sql(it.subject())
                    + it.values().stream().map(this::literal).collect(Collectors.joining(", ", " IN (", ")"));
        } else if (term instanceof Term.When<?> it) {
            // Derby pads the texts of a CASE to the length of the longest.
            boolean padded = textLengths(it).distinct().count() > 1;
            return padded ? "TRIM(CASE" + branches(it) + " END)" : "CASE" + branches(it) + " END";
        } else if (term instanceof Term.OrElse<?> it) {
            return "COALESCE(" + sql(it.first()) + ", " + sql(it.otherwise()) + ")";
        }
        var text = (Term.Varchar<?>) term;
        return "CAST(" + sql(text.text()) + " AS " + dialect.varchar(text.length()) + ")";
    }

    private String idOf(ObjectKind kind, Term<?> name) {
        String table = kind == ObjectKind.XML_SCHEMA_COLLECTION
                ? "schema_collection"
                : kind.name().toLowerCase(Locale.ROOT);
        String same = kind.hasExactNames() ? "x.name = " + sql(name) : "LOWER(x.name) = LOWER(" + sql(name) + ")";
        return "(SELECT MIN(x.id) FROM parley.def_" + table + " x WHERE " + same + ")";
    }

    private String branches(Term<?> term) {
        return term instanceof Term.When<?> it
                ? " WHEN " + sql(it.test()) + " THEN " + sql(it.then()) + branches(it.otherwise())
                : " ELSE " + sql(term);
    }

    private static IntStream textLengths(Term<?> term) {
        if (term instanceof Term.When<?> it) {
            return IntStream.concat(textLengths(it.then()), textLengths(it.otherwise()));
        }
        return term instanceof Term.Constant<?> it && it.value() instanceof String text
                ? IntStream.of(text.length())
                : IntStream.empty();
    }

    private String literal(@Nullable Object value) {
        if (value instanceof Instant) {
            return dialect.timeLiteral(value.toString().replace('T', ' ').replace("Z", ""));
        }
        return value instanceof String || value instanceof Enum ? "'" + value + "'" : String.valueOf(value);
    }
}
