package io.parley.engine.testing;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.params.provider.AnnotationBasedArgumentsProvider;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.ArgumentsSource;
import org.junit.jupiter.params.support.ParameterDeclarations;

/** Gives a parameterized test or class each {@linkplain DatabaseKind#tested tested} database. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@ArgumentsSource(OnEachDatabase.Provider.class)
public @interface OnEachDatabase {
    /** Whether to leave out a database that only one server can use. */
    boolean shared() default false;

    /** JUnit's way to the list. */
    final class Provider extends AnnotationBasedArgumentsProvider<OnEachDatabase> {
        @Override
        protected Stream<Arguments> provideArguments(
                ParameterDeclarations parameters, ExtensionContext context, OnEachDatabase wanted) {
            return DatabaseKind.tested().stream()
                    .filter(kind -> kind.isShared() || !wanted.shared())
                    .map(Arguments::of);
        }
    }
}
