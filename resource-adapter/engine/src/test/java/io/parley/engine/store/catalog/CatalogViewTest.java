package io.parley.engine.store.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.engine.admin.ScriptedBroker;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import org.junit.jupiter.api.Test;

class CatalogViewTest extends ScriptedBroker {
    /** Otherwise background work reads all definitions again and again while a long script runs. */
    @Test
    void aServerDoesNotReadBackWhatItHasJustCommitted() {
        assumeTrue(kind.isShared(), "Derby's definitions are never read again");
        Catalog before = engine.definitions().current();
        Catalog saved = engine.definitions().change(stored -> stored.with(Queue.named(QueueName.of("Q"))));

        // As another thread finds it between the commit and the news of it.
        engine.store().setCatalog(before);

        assertThat(engine.definitions().current()).isSameAs(saved);
    }
}
