package io.parley;

/** The state of one side of a dialog. */
public enum DialogState {
    /** Begun, with nothing sent yet. */
    STARTED_OUTBOUND("SO"),
    /** Service Broker's state while a first message is incomplete. Parley creates the side only once it is whole. */
    STARTED_INBOUND("SI"),
    /** Open in both directions. */
    CONVERSING("CO"),
    /** The peer has ended. This side can still receive, and must end too. */
    DISCONNECTED_INBOUND("DI"),
    /** This side has ended, and its last messages are still on their way. */
    DISCONNECTED_OUTBOUND("DO"),
    /** The dialog failed or expired. This side can still receive, and must end. */
    ERROR("ER"),
    /** This side has ended and has nothing left to send. */
    CLOSED("CD");

    private final String code;

    DialogState(String code) {
        this.code = code;
    }

    /** Service Broker's two-letter code. */
    public String code() {
        return code;
    }
}
