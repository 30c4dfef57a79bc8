package io.parley.connector.broker;

import io.parley.BrokerException;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** All that the adapter logs beside the engine's messages. The codes are stable. */
public final class AdapterLog {
    private static final Logger LOGGER = System.getLogger("io.parley.connector");

    private AdapterLog() {}

    static void notStarted(BrokerException reason) {
        LOGGER.log(
                Level.WARNING,
                "PRLY0901: The broker has not started, and will try again when it is used. " + reason.getMessage());
    }

    static void workFailed(String name, Throwable failure) {
        LOGGER.log(Level.ERROR, "PRLY0902: The background task " + name + " failed", failure);
    }

    static void postponed(StartStep step, RuntimeException reason) {
        LOGGER.log(
                StartStep.isPassing(reason) ? Level.WARNING : Level.ERROR,
                "PRLY0903: " + step.subject() + " cannot start yet, and will be tried again. " + reason.getMessage());
    }

    static void waitingForDatabase(BrokerException reason) {
        LOGGER.log(
                Level.WARNING,
                "PRLY0905: A deployment is waiting for the broker's database, for up to startTimeout. "
                        + reason.getMessage());
    }

    static void startedLate(StartStep step) {
        LOGGER.log(Level.INFO, "PRLY0904: " + step.subject() + " has now started");
    }
}
