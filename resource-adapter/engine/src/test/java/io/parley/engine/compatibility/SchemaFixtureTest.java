package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.store.schema.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What a release has left in a database, every later release can finish. */
@Timeout(300)
class SchemaFixtureTest {
    static Stream<Arguments> versions() {
        return IntStream.rangeClosed(1, SchemaScripts.VERSION)
                .boxed()
                .flatMap(version -> DatabaseKind.tested().stream()
                        .filter(kind -> kind.firstSchema() <= version)
                        .map(kind -> Arguments.of(kind, version)));
    }

    @ParameterizedTest
    @MethodSource("versions")
    void eachVersionBecomesTheSameAsANewSchema(DatabaseKind kind, int version) throws Exception {
        try (TestDatabase migrated = Fixture.emptyTables(kind, version)) {
            Fixture.install(migrated);

            Structure.of(migrated).assertSameAs(Structure.ofNewSchema(kind));
        }
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theWorkOfEachVersionIsFinished(DatabaseKind kind, int version) throws Exception {
        try (TestDatabase database = Fixture.restored(kind, version)) {
            WorkFinisher.runOn(database);

            assertThat(database.number("SELECT MAX(version) FROM parley.schema_version"))
                    .isEqualTo(SchemaScripts.VERSION);
        }
    }
}
