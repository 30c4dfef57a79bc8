package io.parley.engine.store.postgres;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Statements;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Many envelopes as one array for each column, so that PostgreSQL inserts them with one statement. */
final class EnvelopeArrays {
    /** For the arrays of {@link Columns#ENVELOPE}. */
    static final String MARKS =
            "?::bigint[], ?::bigint[], ?::bigint[], ?::varchar[], ?::varchar[], ?::varchar[], ?::varchar[], ?::varchar[], ?::bigint[], ?::uuid[], ?::bytea[]";

    private static final int FEWEST = 4;
    private static final int MOST = 128;
    private static final int BYTES_WORTH_A_TRIP = 256 * 1024;

    private EnvelopeArrays() {}

    /** Writes the envelopes in order, in runs where they are enough for that, and holds few of their bytes back. */
    static <T> void write(
            Statements sql, List<T> rows, Function<T, Envelope> envelope, Consumer<T> one, Consumer<List<T>> run) {
        for (int start = 0; start < rows.size(); start += MOST) {
            List<T> some = rows.subList(start, Math.min(rows.size(), start + MOST));
            if (some.size() < FEWEST) {
                some.forEach(one);
            } else {
                run.accept(some);
                if (some.stream()
                                .mapToLong(row ->
                                        envelope.apply(row).payload().body().length())
                                .sum()
                        > BYTES_WORTH_A_TRIP) {
                    sql.flush();
                }
            }
        }
    }

    /** The given values, followed by those for {@link #MARKS}. */
    static @Nullable Object[] values(List<Envelope> envelopes, @Nullable Object... first) {
        List<Payload> payloads = envelopes.stream().map(Envelope::payload).toList();
        return Columns.joined(
                first,
                envelopes.stream().mapToLong(Envelope::sequence).toArray(),
                envelopes.stream().mapToLong(Envelope::enqueuedAt).toArray(),
                payloads.stream().mapToLong(Payload::notBefore).toArray(),
                texts(payloads, Payload::type),
                texts(payloads, Payload::key),
                texts(payloads, Payload::headers),
                texts(payloads, payload -> payload.body().contentType()),
                texts(payloads, payload -> payload.body().charset()),
                payloads.stream().mapToLong(payload -> payload.body().length()).toArray(),
                texts(payloads, payload -> payload.body().chunksId()),
                payloads.stream().map(payload -> payload.body().inline()).toArray(byte[][]::new));
    }

    private static @Nullable String[] texts(List<Payload> payloads, Function<Payload, @Nullable Object> column) {
        @Nullable String[] texts = new String[payloads.size()];
        for (int i = 0; i < texts.length; i++) {
            Object value = column.apply(payloads.get(i));
            texts[i] = value == null ? null : value.toString();
        }
        return texts;
    }
}
