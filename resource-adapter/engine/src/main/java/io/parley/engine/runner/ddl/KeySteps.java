package io.parley.engine.runner.ddl;

import io.parley.BrokerException;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Log;
import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.statement.KeyStep;
import io.parley.engine.security.Certificates;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Does what statements ask of the key store and of files, once the definitions have been changed. */
public final class KeySteps {
    private KeySteps() {}

    /** The definitions, with each certificate that is a copy issued together with its original. */
    public static Catalog withCopies(Operation op, Catalog planned, List<KeyStep> steps) {
        Catalog result = planned;
        for (KeyStep step : steps) {
            if (step instanceof KeyStep.Copy copying) {
                Certificate copy = find(result, copying.certificate());
                Certificate original = find(result, copying.original());
                if (copy != null
                        && original != null
                        && copy.encoded() == null
                        && Objects.equals(copy.request(), original.request())) {
                    Certificate issued = op.dialogs().security().certificates().issue(original, op.now());
                    String encoded = issued.encoded();
                    result = encoded == null ? result : result.with(issued).with(copy.withEncoded(encoded));
                }
            }
        }
        return result;
    }

    /**
     * Takes the steps in order.
     *
     * @param repeatable whether a step that an earlier run has done is passed over
     */
    public static void perform(Operation op, List<KeyStep> steps, boolean repeatable) {
        Certificates certificates = op.dialogs().security().certificates();
        for (KeyStep step : steps) {
            // A later statement may have dropped it.
            Certificate certificate = find(op.catalog(), step.certificate());
            if (certificate == null) {
                continue;
            }
            if (step instanceof KeyStep.Import imported) {
                boolean needed = imported.readBack()
                        ? certificate.encoded() != null && !certificates.hasKey(certificate)
                        : !repeatable || !certificates.hasKey(certificate);
                if (needed) {
                    certificates.importKey(
                            certificate,
                            imported.file().get(),
                            imported.password().text());
                }
            } else if (step instanceof KeyStep.Backup backup) {
                if (!backup.readBack() || certificate.encoded() != null) {
                    backUp(certificates, certificate, backup, repeatable);
                }
            } else if (step instanceof KeyStep.Remove) {
                op.transaction().completionActions().afterRelease(() -> remove(certificates, certificate));
            }
        }
    }

    private static @Nullable Certificate find(Catalog catalog, String name) {
        return catalog.find(ObjectKind.CERTIFICATE.key(name), Certificate.class).orElse(null);
    }

    private static void backUp(
            Certificates certificates, Certificate certificate, KeyStep.Backup backup, boolean repeatable) {
        byte[] publicPart = certificates.export(certificate);
        Path privateFile = backup.privateFile();
        Path publicFile = backup.publicFile();
        if (privateFile != null && !(repeatable && Files.exists(privateFile))) {
            write(
                    privateFile,
                    certificates.exportKey(
                            certificate, String.valueOf(backup.password().text())),
                    "rw-------");
        }
        if (publicFile != null && !(repeatable && holds(publicFile, publicPart))) {
            write(publicFile, publicPart, "rw-r--r--");
        }
    }

    private static boolean holds(Path file, byte[] content) {
        try {
            return Arrays.equals(Files.readAllBytes(file), content);
        } catch (IOException e) {
            return false;
        }
    }

    private static void write(Path file, byte[] content, String permissions) {
        FileAttribute<?>[] attributes =
                file.getFileSystem().supportedFileAttributeViews().contains("posix")
                        ? new FileAttribute<?>[] {
                            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
                        }
                        : new FileAttribute<?>[0];
        try {
            Files.write(Files.createFile(file, attributes), content, StandardOpenOption.WRITE);
        } catch (FileAlreadyExistsException e) {
            throw new BrokerException(
                    15240, "The file " + file + " exists, and a backup overwrites nothing; name another.", e);
        } catch (IOException e) {
            throw new BrokerException(
                    15240, "The file " + file + " cannot be written; check its folder and permissions.", e);
        }
    }

    private static void remove(Certificates certificates, Certificate certificate) {
        try {
            certificates.removeKey(certificate);
        } catch (BrokerException e) {
            Log.KEY_NOT_REMOVED.log(certificate.name(), Reason.of(e));
        }
    }
}
