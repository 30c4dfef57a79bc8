package io.parley.engine.conformance.model;

import io.parley.engine.testing.DatabaseKind;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.AfterFailureMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** {@code -Dparley.test.seed=N} plays other scripts, and {@code -Dparley.test.tries=N} more of them. */
class ModelTest {
    // Bounded shrinking goes on in the background, on the database of the next test. A failure tells its whole story.
    @Property(
            shrinking = ShrinkingMode.OFF,
            afterFailure = AfterFailureMode.RANDOM_SEED,
            edgeCases = EdgeCasesMode.NONE)
    @AddLifecycleHook(Seeded.class)
    void theBrokerBehavesAsTheModelDoes(@ForAll("scripts") List<Move> script) throws Exception {
        for (DatabaseKind kind : DatabaseKind.tested()) {
            if (kind.isAvailable()) {
                new Game(kind).play(script);
            }
        }
    }

    @Provide
    Arbitrary<List<Move>> scripts() {
        List<Move.Verb> verbs = Arrays.stream(Move.Verb.values())
                .flatMap(verb -> Collections.nCopies(verb.weight, verb).stream())
                .toList();
        Arbitrary<Integer> choice =
                Arbitraries.integers().between(0, 59).withDistribution(RandomDistribution.uniform());
        return Combinators.combine(Arbitraries.of(verbs), Arbitraries.of(0, 1), choice, choice)
                .as(Move::new)
                .list()
                .ofMaxSize(250)
                .withSizeDistribution(RandomDistribution.uniform());
    }

    static final class Seeded implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
                throws Throwable {
            context.attributes().setSeed(System.getProperty("parley.test.seed", "4022"));
            context.attributes().setTries(Integer.getInteger("parley.test.tries", 25));
            return property.execute();
        }
    }
}
