package io.parley.engine.script.parse;

import io.parley.engine.model.definition.QueueName;
import io.parley.engine.script.grammar.TSqlParser.ItemContext;
import io.parley.engine.script.grammar.TSqlParser.QueryContext;
import io.parley.engine.script.grammar.TSqlParser.SourceContext;
import io.parley.engine.script.grammar.TSqlParser.TopContext;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.Query;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.NestingLimit;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the parse tree of a SELECT into a {@link Query}. */
final class QueryReader {
    private QueryReader() {}

    static Query query(QueryContext query) {
        List<Query.Source> sources = new ArrayList<>();
        if (query.source() != null) {
            sources.add(source(query.source(), false, null));
        }
        query.join()
                .forEach(join -> sources.add(
                        source(join.source(), join.LEFT() != null, ExpressionReader.expression(join.expression()))));
        NestingLimit.check(sources.size(), ((Lexeme) query.getStart()).at);
        return new Query(
                query.DISTINCT() != null,
                top(query.top()),
                items(query.item()),
                sources,
                query.expression() == null ? null : ExpressionReader.expression(query.expression()),
                query.sortKey().stream()
                        .map(key -> new Query.SortKey(ExpressionReader.value(key.value()), key.DESC() != null))
                        .toList());
    }

    static @Nullable Expression top(@Nullable TopContext top) {
        if (top == null) {
            return null;
        }
        return top.value() != null
                ? ExpressionReader.value(top.value())
                : ExpressionReader.number(top, top.WHOLE_NUMBER().getText());
    }

    static List<Query.Item> items(List<ItemContext> items) {
        long assignments =
                items.stream().filter(item -> item.VARIABLE() != null).count();
        if (assignments > 0 && assignments < items.size()) {
            throw ClauseReader.error(
                    items.get(0), 141, "A statement either sets variables or returns columns; split it in two.");
        }
        return items.stream().map(QueryReader::item).toList();
    }

    private static Query.Item item(ItemContext item) {
        if (item.value() == null) {
            return new Query.Item(null, item.name() == null ? null : item.name().getText(), null);
        }
        return new Query.Item(
                ExpressionReader.value(item.value()),
                item.alias() == null ? null : item.alias().getText(),
                item.VARIABLE() == null ? null : item.VARIABLE().getText());
    }

    private static Query.Source source(SourceContext source, boolean outer, @Nullable Expression on) {
        QueueName name = source.VARIABLE() != null
                ? QueueName.of(source.VARIABLE().getText())
                : ClauseReader.qualified(source.qualifiedName());
        return new Query.Source(
                name, source.name() == null ? name.name() : source.name().getText(), outer, on);
    }
}
