package io.parley.engine.store.derby;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.transport.TransportState;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.UUID;

/** A database of Derby is where its folder is. */
final class DerbyTransportState extends TransportState {
    private static final String URL_PREFIX = "jdbc:derby:";

    DerbyTransportState(StoreTransaction transaction) {
        super(transaction);
    }

    @Override
    public String location() {
        return "Derby at " + folder(sql.onConnection(open -> open.getMetaData().getURL()));
    }

    @Override
    public void commitDurably(UUID remoteDialog) {
        // Derby commits no other way.
    }

    private static String folder(String url) {
        String name = url.substring(URL_PREFIX.length()).replaceFirst("^directory:", "");
        if (name.startsWith("memory:")) {
            return name;
        }
        File folder = Path.of(System.getProperty("derby.system.home", ""))
                .resolve(name)
                .toFile();
        try {
            return folder.getCanonicalPath();
        } catch (IOException e) {
            return folder.getAbsolutePath();
        }
    }
}
