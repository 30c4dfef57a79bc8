package io.parley.engine.host;

import java.util.Optional;

/** How a host names things, so that a message tells its users what to change where they would look for it. */
public interface HostWords {
    /** Words that fit any host. */
    HostWords PLAIN = new HostWords() {};

    /** How to make the datasource join transactions. */
    default String joinTransactions() {
        return "use one whose connections the transaction manager enlists";
    }

    /** How to make its transactions begin at READ COMMITTED. */
    default String useReadCommitted() {
        return "set its transaction-isolation to TRANSACTION_READ_COMMITTED";
    }

    /** The setting that names the file of private keys. */
    default String keyStoreSetting() {
        return "the setting keyStore";
    }

    /** What reads a queue here. */
    default String serviceProgram(String queue) {
        return "a service program for " + queue;
    }

    /** What the host calls this server, if it has a name for it. */
    default Optional<String> serverName() {
        return Optional.empty();
    }

    /** The cause and the remedy of a failure of the host's own, where its words do not say them. */
    default Optional<String> explain(Throwable failure) {
        return Optional.empty();
    }
}
