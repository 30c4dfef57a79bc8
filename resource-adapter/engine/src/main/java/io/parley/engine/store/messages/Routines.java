package io.parley.engine.store.messages;

import io.parley.engine.model.StoredSide;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The stored functions or procedures that each take one step of a message's way, in one round trip. */
public interface Routines {
    /**
     * Calls one for a side, with a value of the database's own before those given. If it returns a row, it has locked
     * the side's group and written, under the definitions of this version.
     */
    <T> Optional<T> call(
            String name, StoredSide side, long version, Function<Row, T> reader, @Nullable Object[] values);

    /** {@link MessageRows#take} for one message. */
    default Optional<MessageRows.Taken> take(Claim.Request request, MessageRows.Wanted wanted) {
        return call(
                "take",
                wanted.side(),
                request.catalogVersion(),
                row -> Columns.taken(row, wanted),
                Columns.ofTake(wanted, request));
    }

    /** The text of such a call. */
    static String text(String name, @Nullable Object[] values) {
        return "parley." + name + "(?" + ", ?".repeat(values.length) + ")";
    }
}
