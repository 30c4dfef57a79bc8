package io.parley.connector.monitoring;

import io.parley.connector.broker.Brokers;
import io.parley.connector.broker.DefinitionsNotApplied;
import io.parley.connector.broker.LateStarts;
import io.parley.connector.broker.StartStep;
import io.parley.engine.store.SqlFailures;
import jakarta.enterprise.context.Dependent;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/**
 * Down while a broker, an application's scripts or a bean wait to be started. It is a bean of the adapter itself, since
 * an application that does not use CDI can have no health check.
 */
@Readiness
@Dependent
public class StartHealth implements HealthCheck {
    private static final String NAME = "parley-start";

    @Override
    public HealthCheckResponse call() {
        String reason = Brokers.lateStarts().stream()
                .map(late -> late.step().subject() + " cannot start yet. " + cause(late))
                .collect(Collectors.joining(" "));
        return reason.isEmpty()
                ? new HealthCheckResponse(NAME, HealthCheckResponse.Status.UP, Optional.empty())
                : new HealthCheckResponse(NAME, HealthCheckResponse.Status.DOWN, Optional.of(Map.of("reason", reason)));
    }

    // Anyone may read the answer. A driver's words can hold an address, and those about a script a password.
    private static String cause(LateStarts.Waiting late) {
        RuntimeException failure = late.failure();
        if (StartStep.isPassing(failure)) {
            return "The broker's database is down or not ready; the log says why.";
        }
        if (failure instanceof DefinitionsNotApplied) {
            return "The application's scripts are refused; the log says why.";
        }
        boolean fromDatabase = SqlFailures.causes(failure).stream().anyMatch(SQLException.class::isInstance);
        return fromDatabase ? "The database refuses it; the log says why." : String.valueOf(failure.getMessage());
    }
}
