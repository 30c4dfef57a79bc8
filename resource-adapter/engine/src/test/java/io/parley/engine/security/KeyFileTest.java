package io.parley.engine.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.engine.model.NetworkSettings;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
import java.security.KeyStore;
import java.util.List;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A change of the keys changes nothing else about their file. */
@DisabledOnOs(OS.WINDOWS)
class KeyFileTest {
    @TempDir
    Path folder;

    @Test
    void aNewStoreIsForItsOwnerAlone() throws IOException {
        Path store = folder.resolve("new/keys.p12");
        add(store, "first");

        assertThat(mode(store)).isEqualTo("rw-------");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rw-r-----", "r--r-----", "rw-rw-r--"})
    void theModeStays(String mode) throws IOException {
        Path store = folder.resolve("keys.p12");
        add(store, "first");
        Files.setPosixFilePermissions(store, PosixFilePermissions.fromString(mode));

        add(store, "second");

        assertThat(mode(store)).isEqualTo(mode);
        assertHolds(store, "first", "second");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("keys.p12", "keys.p12.lock");
    }

    @Test
    void rootLeavesTheStoreAndItsLockToTheirOwner() throws IOException {
        assumeTrue(System.getProperty("user.name").equals("root"), "only root can give a file away");
        Path store = folder.resolve("keys.p12");
        Path lock = folder.resolve("keys.p12.lock");
        add(store, "first");
        Files.delete(lock);
        UserPrincipalLookupService names = folder.getFileSystem().getUserPrincipalLookupService();
        var view = Files.getFileAttributeView(store, PosixFileAttributeView.class);
        view.setOwner(names.lookupPrincipalByName("4022"));
        view.setGroup(names.lookupPrincipalByGroupName("4023"));
        PosixFileAttributes before = view.readAttributes();

        add(store, "second");

        for (Path file : List.of(store, lock)) {
            PosixFileAttributes after = Files.readAttributes(file, PosixFileAttributes.class);
            assertThat(after.owner()).isEqualTo(before.owner());
            assertThat(after.group()).isEqualTo(before.group());
            assertThat(after.permissions()).isEqualTo(before.permissions());
        }
    }

    @Test
    void symbolicLinksStayAndTheFileBehindThemIsCreatedAndChanged() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("keys.p12"), Path.of("current.p12"));
        Files.createSymbolicLink(folder.resolve("current.p12"), Path.of("shared/real.p12"));

        add(link, "first");
        add(link, "second");

        assertThat(Files.readSymbolicLink(link)).isEqualTo(Path.of("current.p12"));
        assertThat(folder.resolve("current.p12")).isSymbolicLink();
        assertHolds(folder.resolve("shared/real.p12"), "first", "second");
    }

    @Test
    void linksThatGoInACircleAreRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("keys.p12"), Path.of("keys.p12"));

        assertThatThrownBy(() -> add(link, "first")).hasMessageContaining("symbolic links");
    }

    @Test
    void aReaderThatHasOpenedTheStoreSeesNoPartOfAChange() throws IOException {
        Path store = folder.resolve("keys.p12");
        add(store, "first");
        byte[] before = Files.readAllBytes(store);

        try (InputStream reader = Files.newInputStream(store)) {
            add(store, "second");
            assertThat(reader.readAllBytes()).isEqualTo(before);
        }
    }

    private static void add(Path store, String alias) {
        var key = new KeyStore.SecretKeyEntry(new SecretKeySpec(new byte[32], "AES"));
        open(store).edit((entries, protection) -> entries.setEntry(alias, key, protection));
    }

    private static void assertHolds(Path store, String... aliases) {
        assertThat(aliases).allMatch(alias -> open(store).key(alias).isPresent());
    }

    private static KeyFile open(Path store) {
        return new KeyFile(new NetworkSettings.KeyStoreFile(store, "store-password"));
    }

    private static String mode(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
