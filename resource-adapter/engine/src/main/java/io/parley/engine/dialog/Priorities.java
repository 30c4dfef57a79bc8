package io.parley.engine.dialog;

import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** Gives a new side its level (PRI-1, PRI-2). */
public final class Priorities {
    private Priorities() {}

    public static int of(Catalog catalog, String contract, String localService, String remoteService) {
        return catalog.all(ObjectKind.BROKER_PRIORITY, BrokerPriority.class).stream()
                .filter(priority -> matches(priority.contract(), contract)
                        && matches(priority.localService(), localService)
                        && matches(priority.remoteService(), remoteService))
                .max(Comparator.comparingInt(Priorities::specificity))
                .map(BrokerPriority::level)
                .orElse(BrokerPriority.DEFAULT_LEVEL);
    }

    private static boolean matches(@Nullable String criterion, String name) {
        return criterion == null || criterion.equals(name);
    }

    private static int specificity(BrokerPriority priority) {
        return (priority.contract() == null ? 0 : 4)
                + (priority.localService() == null ? 0 : 2)
                + (priority.remoteService() == null ? 0 : 1);
    }
}
