package io.parley.engine.script.ddl;

import io.parley.BrokerException;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.script.grammar.TSqlParser.KeyOptionContext;
import io.parley.engine.script.grammar.TSqlParser.PrivateKeyContext;
import io.parley.engine.script.parse.ClauseReader;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.KeyStep;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A PRIVATE KEY clause. The key store has one password of its own, so ENCRYPTION BY PASSWORD matters only in a backup. */
final class PrivateKeyClause {
    private final boolean pfx;
    private @Nullable String file;
    private byte @Nullable [] bytes;
    private @Nullable String decryption;
    private @Nullable String encryption;

    PrivateKeyClause(PrivateKeyContext clause) {
        pfx = clause.string() != null;
        if (pfx && !clause.string().getText().equalsIgnoreCase("PFX")) {
            throw ClauseReader.error(
                    clause.string(), 102, "The only FORMAT is 'PFX'; write that, or leave the option out.");
        }
        for (KeyOptionContext option : clause.keyOption()) {
            if (option.FILE() != null) {
                file = option.string().getText();
            } else if (option.BYTES() != null) {
                bytes = ClauseReader.bytes(option.BYTES().getText());
            } else if (option.password() != null && option.password().ENCRYPTION() != null) {
                encryption = option.password().string().getText();
            } else if (option.password() != null) {
                decryption = option.password().string().getText();
            }
        }
    }

    /** Whether the statement's own file holds both the certificate and the key. */
    boolean isPfx() {
        return pfx;
    }

    /** @param own what the statement imports, if it does */
    void importKey(String certificate, Ddl.Context around, byte @Nullable [] own) {
        String path = file;
        byte[] given = bytes != null ? bytes : pfx && path == null ? own : null;
        if (path == null && given == null) {
            around.warn(
                    "The clause names no private key to import, and has no effect; the key store has a password of its own.");
        } else {
            Supplier<byte[]> content = () -> given != null ? given : around.file(String.valueOf(path));
            around.keySteps().add(new KeyStep.Import(certificate, content, new KeyStep.Password(decryption), false));
        }
    }

    /** Imports the key of a backup that the scripts have made, in case they have removed it since. */
    void readBack(String certificate, Ddl.Context around, String backup) {
        String path = Objects.requireNonNullElse(file, backup);
        byte[] given = bytes;
        around.keySteps()
                .add(new KeyStep.Import(
                        certificate,
                        () -> given != null ? given : around.file(path),
                        new KeyStep.Password(decryption),
                        true));
    }

    boolean canWrite(Ddl.Context around) {
        return file == null || around.canWrite(file);
    }

    KeyStep backup(String certificate, String to, Ddl.Context around, boolean readBack) {
        String keyFile = pfx ? to : file;
        if (keyFile == null || encryption == null || encryption.isEmpty()) {
            throw new BrokerException(
                    102, "The backup of a private key needs FILE, or FORMAT = 'PFX', and ENCRYPTION BY PASSWORD.");
        }
        return new KeyStep.Backup(
                certificate,
                pfx ? null : around.output(to),
                around.output(keyFile),
                new KeyStep.Password(encryption),
                readBack);
    }

    /** The public part of what a PKCS #12 file holds. */
    byte[] certificateIn(ObjectName name, byte[] content) {
        try {
            KeyStore entries = KeyStore.getInstance("PKCS12");
            entries.load(
                    new ByteArrayInputStream(content),
                    Objects.requireNonNullElse(decryption, "").toCharArray());
            for (String alias : Collections.list(entries.aliases())) {
                if (entries.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                    return entries.getCertificate(alias).getEncoded();
                }
            }
            throw new BrokerException(
                    15465, "The file of the " + name + " holds no private key; import it without FORMAT.");
        } catch (GeneralSecurityException | IOException e) {
            throw new BrokerException(
                    15465, "The " + name + " cannot be read; give PKCS #12, with its DECRYPTION BY PASSWORD.");
        }
    }
}
