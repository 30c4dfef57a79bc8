package io.parley.engine.script.statement;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a statement about a certificate does outside the definitions. None of these prints a password. */
public sealed interface KeyStep {
    String certificate();

    /** WITH PRIVATE KEY. The file is read only when it is needed. */
    record Import(String certificate, Supplier<byte[]> file, Password password) implements KeyStep {}

    /** REMOVE PRIVATE KEY. */
    record Remove(String certificate) implements KeyStep {}

    /**
     * BACKUP CERTIFICATE.
     *
     * @param publicFile where the certificate goes as DER
     * @param privateFile where it goes with its private key, as PKCS #12
     */
    record Backup(
            String certificate,
            @Nullable Path publicFile,
            @Nullable Path privateFile,
            Password password) implements KeyStep {}

    /** The text after BY PASSWORD; null if there is none. */
    record Password(@Nullable String text) {
        @Override
        public String toString() {
            return "(password)";
        }
    }
}
