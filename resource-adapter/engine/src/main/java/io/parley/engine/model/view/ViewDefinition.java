package io.parley.engine.model.view;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A view's name and columns. Where its rows are found is left to the store and to the shell.
 *
 * @param <T> a row, as the shell has it
 */
public record ViewDefinition<T>(String name, List<Column<T>> columns) {
    public record Column<T>(String name, Term<T> term, InShell inShell) {}

    /** What is special about a column in the shell. */
    public enum InShell {
        PLAIN,
        /** It compares byte for byte. */
        EXACT_NAME,
        /** It is text, where SQL has an id. */
        TEXT,
        /** SQL does not have it: it is one of Java's hash codes. */
        ONLY
    }

    /** Those that any SQL client can read. */
    public static List<ViewDefinition<?>> inSql() {
        return Stream.of(
                        CatalogViews.ALL,
                        NetworkViews.ALL,
                        DialogViews.ALL,
                        MessageViews.ALL,
                        ServerViews.ALL,
                        TimingViews.ALL,
                        TopicViews.ALL)
                .flatMap(List::stream)
                .toList();
    }

    static <T> ViewDefinition<T> view(String name) {
        return new ViewDefinition<>(name, List.of());
    }

    /** In a view of definitions, the column with the number of the object that a row is about. */
    public String idColumn() {
        return columns.stream()
                .filter(column -> column.term instanceof Term.ObjectId)
                .findFirst()
                .orElseThrow()
                .name;
    }

    ViewDefinition<T> named(String other) {
        return new ViewDefinition<>(other, columns);
    }

    ViewDefinition<T> column(String column, Term<T> term) {
        return column(column, term, InShell.PLAIN);
    }

    /** A column that is stored under its own name. */
    ViewDefinition<T> column(String column, Function<T, @Nullable Object> reader) {
        return column(column, Terms.stored(column, reader));
    }

    ViewDefinition<T> constant(String column, @Nullable Object value) {
        return column(column, Terms.constant(value));
    }

    ViewDefinition<T> exactName(String column, Term<T> term) {
        return column(column, term, InShell.EXACT_NAME);
    }

    ViewDefinition<T> onlyInShell(String column, Function<T, @Nullable Object> reader) {
        return column(column, Terms.stored(column, reader), InShell.ONLY);
    }

    ViewDefinition<T> column(String column, Term<T> term, InShell inShell) {
        return new ViewDefinition<>(
                name,
                Stream.concat(columns.stream(), Stream.of(new Column<>(column, term, inShell)))
                        .toList());
    }
}
