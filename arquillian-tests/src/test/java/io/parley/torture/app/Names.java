package io.parley.torture.app;

/** This server's place in the rig. Each broker has the same services, under its own name. */
final class Names {
    static final String SITE = System.getProperty("torture.site");
    static final String PEER = System.getProperty("torture.peer");
    static final String CALLER = SITE + "/Caller";
    static final String CONTRACT = "Talk";

    /** Needs no answer. */
    static final String NOTE = "Note";
    /** Is answered by a note. */
    static final String ASK = "Ask";
    /** Follows a side's last question. The other side then has its say, or ends the dialog. */
    static final String TURN = "Turn";

    /** What the schedule sends each minute. */
    static final String TICK = "Tick";

    /** Makes a query on Derby pass over other transactions' locks. */
    static final String WITHOUT_WAITING = SITE.equals("derby") ? " WITH UR" : "";

    private Names() {}

    /** Order is promised within a stream: a dialog or key, and the service that receives it. */
    static String stream(Object lane, String receiver) {
        return lane + ">" + receiver;
    }
}
