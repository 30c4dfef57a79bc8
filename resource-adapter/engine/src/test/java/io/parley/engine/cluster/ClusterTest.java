package io.parley.engine.cluster;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** With connections straight to the database. */
@ParameterizedClass(name = "{0}")
@OnEachDatabase(shared = true)
class ClusterTest extends ClusterBehaviour {
    @Parameter
    DatabaseKind kind;

    @Override
    DatabaseKind kind() {
        return kind;
    }
}
