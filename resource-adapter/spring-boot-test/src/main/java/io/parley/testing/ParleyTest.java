package io.parley.testing;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration;
import org.springframework.boot.test.context.SpringBootTestContextBootstrapper;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.BootstrapWith;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/**
 * A test of a Spring Boot application's messaging alone. Of the application's components it has only those marked
 * {@code QueueReader}; name others in {@code @Import}. It has JDBC, JPA, transactions and JSON where the application has
 * them, and a {@link TestBroker} to inject.
 *
 * <p>Each test gets a new context on an empty database. Nothing is delivered until {@link TestBroker#deliver}.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@BootstrapWith(SpringBootTestContextBootstrapper.class)
@ExtendWith(SpringExtension.class)
@DirtiesContext(classMode = DirtiesContext.ClassMode.AFTER_EACH_TEST_METHOD)
@OverrideAutoConfiguration(enabled = false)
@ImportAutoConfiguration
public @interface ParleyTest {
    /**
     * As {@link TestBroker#onServer}; in-memory Derby unless set. It may hold placeholders such as
     * {@code ${TEST_DATABASE_URL}}.
     */
    String server() default "";
}
