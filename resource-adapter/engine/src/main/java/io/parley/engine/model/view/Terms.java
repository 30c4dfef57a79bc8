package io.parley.engine.model.view;

import io.parley.Body;
import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The words that the views are declared in. */
final class Terms {
    /** A delay can last longer than SQL's timestamps go. */
    private static final long LAST_TIMESTAMP =
            Instant.parse("9999-12-31T00:00:00Z").toEpochMilli();

    private Terms() {}

    static <T> Term<T> stored(String column, Function<T, @Nullable Object> reader) {
        return new Term.Stored<>(column, reader);
    }

    static <T> Term<T> objectId(String column, Function<T, ObjectKey> key) {
        return new Term.ObjectId<>(column, key);
    }

    static <T> Term<T> body(Function<T, Body> reader) {
        return new Term.WholeBody<>(reader);
    }

    /** @param sent whether the row's side has sent the message, rather than been sent it */
    static <T> Term<T> messageId(Term<T> sent, Function<T, UUID> reader) {
        return new Term.MessageId<>(sent, reader);
    }

    static <T> Term<T> constant(@Nullable Object value) {
        return new Term.Constant<>(value);
    }

    static <T> Term<T> idOf(ObjectKind kind, Term<T> name) {
        return new Term.IdOf<>(kind, name);
    }

    static <T> Term<T> userId(Term<T> name) {
        return new Term.UserId<>(name);
    }

    static <T> Term<T> isBuiltIn(Term<T> id) {
        return new Term.IsBuiltIn<>(id);
    }

    static <T> Term<T> time(Term<T> millis) {
        return new Term.Time<>(millis);
    }

    /** The time that a row's message was sent for. */
    static <T> Term<T> dueTime(Function<T, Optional<Instant>> reader) {
        return time(new Term.Until<>(
                stored(
                        "not_before",
                        row -> reader.apply(row).map(Instant::toEpochMilli).orElse(0L)),
                LAST_TIMESTAMP));
    }

    static <T> Term<T> hasCome(Term<T> millis) {
        return new Term.HasCome<>(millis);
    }

    static <T> Term<T> secondsSince(Term<T> millis) {
        return new Term.SecondsSince<>(millis);
    }

    static <T> Term<T> isNull(Term<T> subject) {
        return new Term.IsNull<>(subject);
    }

    static <T> Term<T> in(Term<T> subject, Object... values) {
        return new Term.In<>(subject, List.of(values));
    }

    static <T> Term<T> orElse(Term<T> first, Object otherwise) {
        return new Term.OrElse<>(first, constant(otherwise));
    }

    static <T> Term<T> varchar(int length, Term<T> text) {
        return new Term.Varchar<>(length, text);
    }

    static <T> Term<T> when(Term<T> test, Term<T> then, Term<T> otherwise) {
        return then.equals(otherwise) ? then : new Term.When<>(test, then, otherwise);
    }

    static <T> Term<T> either(Term<T> test, Object ifSo, Object ifNot) {
        return when(test, constant(ifSo), constant(ifNot));
    }

    /** A rule that is written in Java. It is asked here for each value, and SQL gets the table of its answers. */
    static <T, E extends Enum<E>> Term<T> table(Term<T> subject, Class<E> type, Function<E, Object> rule) {
        return cases(subject, type, value -> constant(rule.apply(value)));
    }

    /** The same, for a rule that depends on more than this subject. */
    static <T, E extends Enum<E>> Term<T> cases(Term<T> subject, Class<E> type, Function<E, Term<T>> rule) {
        Map<Term<T>, List<E>> byAnswer = new LinkedHashMap<>();
        for (E value : type.getEnumConstants()) {
            byAnswer.computeIfAbsent(rule.apply(value), answer -> new ArrayList<>())
                    .add(value);
        }
        var answers = byAnswer.entrySet().iterator();
        Term<T> all = answers.next().getKey();
        while (answers.hasNext()) {
            var answer = answers.next();
            all = when(new Term.In<>(subject, answer.getValue()), answer.getKey(), all);
        }
        return all;
    }
}
