package io.parley.engine.testing;

import java.io.IOException;
import java.nio.file.Path;

/** A database server that the tests have started for themselves, and may mistreat. Its user is {@code parley}. */
public interface PrivateServer {
    /** Of one database, with user and password. */
    String url();

    String password();

    int port();

    /** The parent of all its processes. */
    ProcessHandle process() throws IOException;

    /** Ends its processes with no checkpoint, so that the next start must recover from the log. */
    void crash() throws IOException;

    /** Starts it on the port that it had, and returns when it takes connections. */
    void restart() throws IOException;

    /** Spares its files and log, and returns their folder. */
    Path keep();

    /** Stops it now, and deletes its files unless they are to be kept. */
    void remove();
}
