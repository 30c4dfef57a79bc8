package io.parley.engine.store.watch;

import io.parley.engine.store.Row;
import io.parley.engine.store.Sql;
import java.util.Optional;

/** Looks at the outbox without locking or waiting. */
public record OutboxSurvey(Sql sql) {
    public Optional<Long> oldestId() {
        return sql.first("SELECT id FROM parley.outbox ORDER BY id FETCH FIRST ROW ONLY", Row::number);
    }

    public long rows() {
        return sql.first("SELECT COUNT(*) FROM parley.outbox", Row::number).orElseThrow();
    }
}
