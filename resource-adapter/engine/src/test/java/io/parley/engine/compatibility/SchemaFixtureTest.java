package io.parley.engine.compatibility;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.store.SchemaScripts;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import java.io.IOException;
import java.util.List;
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
                .flatMap(version -> Stream.of(DatabaseKind.values()).map(kind -> Arguments.of(kind, version)));
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theScriptsOfEachVersionAreThoseOfItsFixture(DatabaseKind kind, int version) throws IOException {
        List<String> now = Fixture.scripts(kind, version);
        List<String> then = Fixture.read(kind, version).schema();
        String remedy = "The scripts of schema version " + version + " have changed. If it has been released, undo that"
                + " and add a version that migrates it. If not, run FixtureWriter; see docs/compatibility.md";
        for (int i = 0; i < Math.min(now.size(), then.size()); i++) {
            assertThat(now.get(i)).as(remedy).isEqualTo(then.get(i));
        }
        assertThat(now.size()).as(remedy).isEqualTo(then.size());
    }

    @ParameterizedTest
    @MethodSource("versions")
    void theWorkOfEachVersionIsFinished(DatabaseKind kind, int version) throws Exception {
        try (TestDatabase database = kind.newDatabase();
                TestDatabase other = kind.newDatabase()) {
            Fixture.read(kind, version).restore(database);
            try (var broker = new FutureBroker(database);
                    var peer = new FutureBroker(other)) {
                new Finishing(broker, peer).run();
            }
            assertThat(database.number("SELECT MAX(version) FROM parley.schema_version"))
                    .isEqualTo(SchemaScripts.VERSION);
        }
    }
}
