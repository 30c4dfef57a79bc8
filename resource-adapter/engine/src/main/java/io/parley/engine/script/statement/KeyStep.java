package io.parley.engine.script.statement;

import java.nio.file.Path;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a statement about a certificate does outside the definitions. None of these prints a password. */
public sealed interface KeyStep {
    String certificate();

    /**
     * WITH PRIVATE KEY. The file is read only when it is needed.
     *
     * @param readBack whether the scripts have backed the certificate up themselves
     */
    record Import(String certificate, Supplier<byte[]> file, Password password, boolean readBack) implements KeyStep {}

    /** The certificate is the backup of another, and so must be issued as one with it. */
    record Copy(String certificate, String original) implements KeyStep {}

    /** REMOVE PRIVATE KEY. */
    record Remove(String certificate) implements KeyStep {}

    /**
     * BACKUP CERTIFICATE.
     *
     * @param publicFile where the certificate goes as DER
     * @param privateFile where it goes with its private key, as PKCS #12
     * @param readBack whether the scripts read the backup themselves
     */
    record Backup(
            String certificate,
            @Nullable Path publicFile,
            @Nullable Path privateFile,
            Password password,
            boolean readBack)
            implements KeyStep {}

    /** The text after BY PASSWORD; null if there is none. */
    record Password(@Nullable String text) {
        @Override
        public String toString() {
            return "(password)";
        }
    }
}
