package io.parley.spring;

import io.parley.BrokerException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows why the broker did not start in one message, in the place of a stack trace. */
final class StartFailures extends AbstractFailureAnalyzer<BrokerException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, BrokerException cause) {
        return new FailureAnalysis("Parley: " + cause.getMessage(), null, cause);
    }
}
