package io.parley.engine.transport;

import io.parley.engine.model.Reason;

/** Why a dialog cannot go on, where its two brokers do not remember the same past. */
final class DialogFaults {
    static final Reason GONE =
            new Reason(8462, "The other side of the dialog no longer exists, as after END CONVERSATION WITH CLEANUP.");
    static final Reason FORGOTTEN = new Reason(
            8462,
            "The other broker does not know the dialog: it has closed it long ago, or its database went back in time.");
    static final Reason OTHER_COPY =
            new Reason(8495, "Another broker with the target service answered this dialog first.");

    private static final int WENT_BACK = 9720;

    private DialogFaults() {}

    static Reason sentWasLost(String service) {
        return wentBack(service, "messages that it had sent on this dialog");
    }

    static Reason receivedWasLost(String service) {
        return wentBack(service, "messages that it had acknowledged on this dialog");
    }

    static boolean isWentBack(Reason fault) {
        return fault.number() == WENT_BACK;
    }

    private static Reason wentBack(String service, String lost) {
        return new Reason(
                WENT_BACK,
                "The database of service '" + service + "' went back in time, as after a restore or a failover, and has"
                        + " lost " + lost + ". Compare what the two sides have done before sending anything again.");
    }
}
