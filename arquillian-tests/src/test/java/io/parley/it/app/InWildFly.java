package io.parley.it.app;

import io.parley.engine.testing.DatabaseKind;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.jboss.arquillian.junit5.ArquillianExtension;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Marks a test class that needs the shared server. With a {@code @Deployment} its tests run inside the server, and
 * without one outside. The build runs each class once for each database, unless it is tagged
 * {@code derby-only} or {@code postgresql-only} because the database plays no part in what it shows. One
 * that is tagged {@code shared-database} is left out on Derby.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@ExtendWith({InWildFly.DatabaseIsThere.class, ArquillianExtension.class})
public @interface InWildFly {
    /** Names this run's database. It is not set inside the server. */
    String DATABASE_PROPERTY = "parley.test.database";

    class DatabaseIsThere implements ExecutionCondition {
        @Override
        public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
            String database = System.getProperty(DATABASE_PROPERTY);
            return database != null && !DatabaseKind.named(database).isAvailable()
                    ? ConditionEvaluationResult.disabled(database + " is not installed")
                    : ConditionEvaluationResult.enabled("The database is there");
        }
    }
}
