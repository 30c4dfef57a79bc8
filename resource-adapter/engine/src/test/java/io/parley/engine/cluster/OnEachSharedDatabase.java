package io.parley.engine.cluster;

import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.OnEachDatabase;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;

/** Runs each test on every database that servers can share. */
@ParameterizedClass(name = "{0}")
@OnEachDatabase(shared = true)
abstract class OnEachSharedDatabase extends OnOneDatabase {
    @Parameter
    DatabaseKind kind;

    @Override
    DatabaseKind kind() {
        return kind;
    }
}
