package io.parley.engine.security;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclFileAttributeView;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.UserPrincipal;

/** Gives a file the owner, group and permissions of another. */
final class FileAccess {
    private FileAccess() {}

    /** Throws if this process may not give the file that owner or group. */
    static void copy(Path from, Path to) throws IOException {
        UserPrincipal owner = Files.getOwner(from);
        if (!owner.equals(Files.getOwner(to))) {
            Files.setOwner(to, owner);
        }
        PosixFileAttributeView posix = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (posix != null) {
            PosixFileAttributes wanted = Files.readAttributes(from, PosixFileAttributes.class);
            if (!wanted.group().equals(posix.readAttributes().group())) {
                posix.setGroup(wanted.group());
            }
            posix.setPermissions(wanted.permissions());
        } else if (Files.getFileAttributeView(to, AclFileAttributeView.class) != null) {
            Files.setAttribute(to, "acl:acl", Files.getAttribute(from, "acl:acl"));
        }
    }

    static void letOwnerWrite(Path file) throws IOException {
        if (!file.toFile().setWritable(true)) {
            throw new AccessDeniedException(file.toString());
        }
    }
}
