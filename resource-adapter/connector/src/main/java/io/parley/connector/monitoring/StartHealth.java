package io.parley.connector.monitoring;

import io.parley.connector.broker.Brokers;
import jakarta.enterprise.context.Dependent;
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
                .map(late -> late.step().subject() + " cannot start yet. " + late.cause())
                .collect(Collectors.joining(" "));
        return reason.isEmpty()
                ? new HealthCheckResponse(NAME, HealthCheckResponse.Status.UP, Optional.empty())
                : new HealthCheckResponse(NAME, HealthCheckResponse.Status.DOWN, Optional.of(Map.of("reason", reason)));
    }
}
