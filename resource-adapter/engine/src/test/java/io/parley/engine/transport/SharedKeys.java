package io.parley.engine.transport;

import io.parley.engine.testing.Unchecked;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Key stores that outlive a test, because making an RSA key takes longer than most tests. */
final class SharedKeys {
    private static final Path FOLDER = Unchecked.call(() -> Files.createTempDirectory("parley-keys"));
    private static final Map<String, String> CERTIFICATES = new ConcurrentHashMap<>();

    static {
        FOLDER.toFile().deleteOnExit();
    }

    private SharedKeys() {}

    static Path store(String node) {
        Stream.of(".p12", ".p12.lock")
                .forEach(suffix -> FOLDER.resolve(node + suffix).toFile().deleteOnExit());
        return FOLDER.resolve(node + ".p12");
    }

    /** Defines a certificate whose private key is in a store: the one that was made there before, if there is one. */
    static void define(TestNode node, Path store, String certificate, String clauses) {
        String id = store + " " + certificate;
        String made = CERTIFICATES.get(id);
        node.sql(
                "CREATE CERTIFICATE %s %s %s",
                certificate, clauses, made == null ? "WITH SUBJECT = '" + node.name + "'" : "FROM BINARY = " + made);
        CERTIFICATES.put(id, node.certificate(certificate));
    }
}
