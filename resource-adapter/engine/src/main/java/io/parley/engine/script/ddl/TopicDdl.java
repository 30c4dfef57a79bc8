package io.parley.engine.script.ddl;

import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Subscription;
import io.parley.engine.model.definition.TopicDefinition;
import io.parley.engine.script.grammar.TSqlParser.HistoryContext;
import io.parley.engine.script.grammar.TSqlParser.StringContext;
import io.parley.engine.script.grammar.TSqlParser.SubscriptionContext;
import io.parley.engine.script.grammar.TSqlParser.TopicContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.token.Lexeme;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Reads the DDL of topics and subscriptions. */
final class TopicDdl {
    private static final int MAX_RETENTION_DAYS = 36_500;

    private TopicDdl() {}

    static TopicDefinition topic(TopicContext topic) {
        return new TopicDefinition(
                ClauseReader.name(topic.name(0)),
                ClauseReader.name(topic.name(1)),
                topic.CONTRACT() == null ? BuiltIns.DEFAULT_CONTRACT : ClauseReader.reference(topic.name(2)),
                topic.history() == null ? 0 : minutes(topic.history()));
    }

    static Subscription subscription(SubscriptionContext subscription) {
        Long start = null;
        if (subscription.EARLIEST() != null) {
            start = Subscription.EARLIEST;
        } else if (subscription.since != null) {
            start = time(subscription.since);
        }
        return new Subscription(
                ClauseReader.name(subscription.name(0)),
                ClauseReader.name(subscription.name(1)),
                ClauseReader.remoteService(subscription.to),
                subscription.anyHeaders() == null ? List.of() : HeaderConditions.read(subscription.anyHeaders()),
                start);
    }

    private static int minutes(HistoryContext history) {
        TimeUnit unit = TimeUnit.valueOf(((Lexeme) history.unit).word.replaceFirst("S?$", "S"));
        int most = (int) unit.convert(MAX_RETENTION_DAYS, TimeUnit.DAYS);
        return (int) unit.toMinutes(ClauseReader.whole(history.number(), 1, most, 0));
    }

    /** A date, with or without a time and an offset. Without an offset it is in UTC. */
    private static long time(StringContext literal) {
        String text = literal.getText().strip().replaceFirst(" ", "T");
        try {
            TemporalAccessor parsed = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    text.contains("T") ? text : text + "T00:00", Instant::from, LocalDateTime::from);
            Instant time = parsed instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : (Instant) parsed;
            return Math.max(Subscription.EARLIEST, time.toEpochMilli());
        } catch (DateTimeException | ArithmeticException e) {
            throw ClauseReader.error(
                    literal,
                    241,
                    "START FROM needs EARLIEST, NOW, or a time such as '2030-01-31 08:00', which is in UTC.");
        }
    }
}
