package io.parley.engine;

import io.parley.BrokerException;
import io.parley.Diagnosis;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * Up while the broker can use its database. What is stuck is only reported: it is stuck for all servers, and taking
 * them all out of service would mend nothing. Anyone may read the details, so they name no object.
 */
public record HealthReport(boolean up, Map<String, Object> details) {
    /** The supplier throws {@link BrokerException} if the engine cannot start. */
    public static HealthReport of(Supplier<Engine> engine) {
        List<Diagnosis> findings;
        try {
            findings = engine.get().diagnoser().recent();
        } catch (BrokerException e) {
            return new HealthReport(false, Map.of("reason", "The broker cannot use its database; the log says why."));
        }
        long stuck = findings.stream()
                .filter(finding -> finding.severity() == Diagnosis.Severity.STUCK)
                .count();
        String codes = findings.stream()
                .map(finding -> finding.code().name())
                .distinct()
                .collect(Collectors.joining(" "));
        return new HealthReport(true, Map.of("stuck", stuck, "warnings", findings.size() - stuck, "findings", codes));
    }
}
