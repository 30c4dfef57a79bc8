package io.parley.engine.runner.query;

import io.parley.engine.catalog.DraftCatalog;
import io.parley.engine.model.definition.QueueName;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;

/** The broker as an expression sees it. */
public interface QueryContext {
    DraftCatalog definitions();

    Instant now();

    /** The view of this lower-case name in {@code sys}, if it is one that shows more than definitions. */
    Optional<RowSource<?>> liveView(String name);

    RowSource<?> queue(QueueName name);

    String transmissionStatus(UUID handle);
}
