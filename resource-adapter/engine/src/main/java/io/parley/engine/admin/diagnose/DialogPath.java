package io.parley.engine.admin.diagnose;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Dialogs from one service to another. Without a contract, those on any. */
record DialogPath(
        String from,
        String to,
        @Nullable String contract,
        @Nullable UUID farBroker) {
    /** Whether a side of this service, with this peer and contract, is of such a dialog. */
    boolean joins(String service, String farService, String ownContract) {
        return (contract == null || contract.equals(ownContract))
                && ((from.equals(service) && to.equals(farService)) || (to.equals(service) && from.equals(farService)));
    }
}
