package io.parley.engine.security;

import io.parley.BrokerException;
import io.parley.engine.model.NetworkSettings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A PKCS #12 file that several servers may share. It is read again when it changes, and replaced in one step. */
final class KeyFile {
    /** A change of the entries. */
    interface Edit {
        void apply(KeyStore entries, KeyStore.PasswordProtection protection) throws GeneralSecurityException;
    }

    // A file lock is held by the whole process, so it does not keep this one's other brokers out.
    private static final Object WRITING = new Object();

    private final Path path;
    private final char[] password;
    private List<Object> stamp = List.of();
    private Map<String, Key> keys = Map.of();

    KeyFile(NetworkSettings.KeyStoreFile settings) {
        this.path = settings.path().toAbsolutePath();
        this.password = settings.password().toCharArray();
    }

    synchronized Optional<Key> key(String alias) {
        try {
            List<Object> current = stamp();
            if (!current.equals(stamp)) {
                KeyStore entries = load();
                Map<String, Key> read = new HashMap<>();
                for (String name : Collections.list(entries.aliases())) {
                    read.put(name, entries.getKey(name, password));
                }
                keys = read;
                stamp = current;
            }
            return Optional.ofNullable(keys.get(alias));
        } catch (IOException | GeneralSecurityException e) {
            throw unusable("read", e);
        }
    }

    void edit(Edit edit) {
        synchronized (WRITING) {
            try {
                Path file = behindLinks(path);
                Files.createDirectories(folderOf(file));
                try (FileChannel lock = FileChannel.open(lockFileOf(file), StandardOpenOption.WRITE)) {
                    lock.lock();
                    KeyStore entries = load();
                    edit.apply(entries, new KeyStore.PasswordProtection(password));
                    replace(file, entries);
                }
            } catch (IOException | GeneralSecurityException e) {
                throw unusable("written", e);
            }
        }
    }

    /** The file that symbolic links lead to, even if it has yet to be created. */
    private static Path behindLinks(Path path) throws IOException {
        try {
            return path.toRealPath();
        } catch (NoSuchFileException e) {
            return Files.isSymbolicLink(path) ? behindLinks(path.resolveSibling(Files.readSymbolicLink(path))) : path;
        }
    }

    /** It belongs to the store's owner, or root's first change would lock the server out. */
    private static Path lockFileOf(Path file) throws IOException {
        Path lock = file.resolveSibling(file.getFileName() + ".lock");
        try {
            Files.createFile(lock);
        } catch (FileAlreadyExistsException e) {
            return lock;
        }
        if (Files.exists(file)) {
            try {
                keepAccess(file, lock);
                FileAccess.letOwnerWrite(lock);
            } catch (IOException e) {
                Files.delete(lock);
                throw e;
            }
        }
        return lock;
    }

    private void replace(Path file, KeyStore entries) throws IOException, GeneralSecurityException {
        var bytes = new ByteArrayOutputStream();
        entries.store(bytes, password);
        // A temporary folder or file is open to its owner alone.
        Path hidden = Files.createTempDirectory(folderOf(file), "keys");
        Path next = Files.createTempFile(hidden, "keys", ".tmp");
        try {
            boolean exists = Files.exists(file);
            if (exists) {
                // Only a copy brings along extended attributes, which hold Linux's access control lists.
                Files.copy(file, next, StandardCopyOption.COPY_ATTRIBUTES, StandardCopyOption.REPLACE_EXISTING);
                FileAccess.letOwnerWrite(next);
            }
            Files.write(next, bytes.toByteArray(), StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.SYNC);
            if (exists) {
                keepAccess(file, next);
            }
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
            syncFolder(file);
        } finally {
            Files.deleteIfExists(next);
            Files.delete(hidden);
        }
    }

    private static void keepAccess(Path file, Path other) throws IOException {
        try {
            FileAccess.copy(file, other);
        } catch (FileSystemException e) {
            throw new IOException(
                    "its owner and group cannot be kept (" + e.getReason() + "), so make the change as "
                            + Files.getOwner(file).getName(),
                    e);
        }
    }

    /** Dialogs are about to depend on the new keys, so a crash must not undo the move. Windows opens no folders. */
    private static void syncFolder(Path file) throws IOException {
        if (file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel folder = FileChannel.open(folderOf(file))) {
                folder.force(true);
            }
        }
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.getParent());
    }

    private KeyStore load() throws IOException, GeneralSecurityException {
        KeyStore entries = KeyStore.getInstance("PKCS12");
        entries.load(Files.exists(path) ? new ByteArrayInputStream(Files.readAllBytes(path)) : null, password);
        return entries;
    }

    private List<Object> stamp() throws IOException {
        if (!Files.exists(path)) {
            return List.of();
        }
        BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
        return List.of(file.lastModifiedTime(), file.size(), String.valueOf(file.fileKey()));
    }

    private BrokerException unusable(String verb, Exception cause) {
        return new BrokerException(
                28054,
                "The key store " + path + " cannot be " + verb + ": " + cause.getMessage()
                        + "; check keyStore and keyStorePassword.",
                cause);
    }
}
