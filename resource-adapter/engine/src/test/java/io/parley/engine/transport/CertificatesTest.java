package io.parley.engine.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.Side;
import io.parley.engine.conformance.Proves;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.runner.Scripts;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.security.interfaces.RSAPrivateKey;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class CertificatesTest extends Network {
    private static final String SECRET = "backup-password-9";

    CertificatesTest() {
        ownKeys = true;
    }

    @Test
    @Proves("SEC-7")
    void allFourCertificatesAreRolledOverUnderTraffic() {
        TestNode a = node("a").tls();
        TestNode b = node("b", DatabaseKind.POSTGRESQL).tls().trust(a);
        secure(a.trust(b).route(b), b.route(a));
        Dialog lasting = a.dialogTo("b").begin();
        var steps = new ArrayList<Runnable>();
        for (List<TestNode> pair : List.of(List.of(a, b), List.of(b, a))) {
            TestNode own = pair.get(0);
            TestNode peer = pair.get(1);
            steps.add(() -> own.sql("""
                    CREATE CERTIFICATE link2 WITH SUBJECT = 'next';
                    CREATE CERTIFICATE mine2 AUTHORIZATION me WITH SUBJECT = 'next', EXPIRY_DATE = '2200-01-01' ACTIVE FOR BEGIN_DIALOG = OFF"""));
            steps.add(() -> peer.sql("""
                    CREATE CERTIFICATE peer_link2 AUTHORIZATION %1$s_link FROM BINARY = %2$s;
                    CREATE CERTIFICATE peer2 AUTHORIZATION %1$s FROM BINARY = %3$s""", own.name, own.certificate("link2"), own.certificate("mine2")));
            steps.add(() -> own.sql("""
                    ALTER ENDPOINT E FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE link2);
                    ALTER CERTIFICATE mine2 WITH ACTIVE FOR BEGIN_DIALOG = ON"""));
            steps.add(() -> peer.sql("DROP CERTIFICATE %1$s_link; DROP CERTIFICATE %1$s", own.name));
            steps.add(() ->
                    own.sql("ALTER CERTIFICATE mine REMOVE PRIVATE KEY; DROP CERTIFICATE link; DROP CERTIFICATE mine"));
        }
        steps.add(() -> {});

        for (Runnable step : steps) {
            TestNode.say(lasting, "old");
            TestNode.say(a.dialogTo("b").begin(), "new");
            step.run();
        }
        assertThat(b.texts(2 * steps.size())).filteredOn("old"::equals).hasSize(steps.size());
        TestNode.say(
                b.connection().findDialog(lasting.conversationId(), Side.TARGET).orElseThrow(), "reply");
        assertThat(a.texts(1)).containsExactly("reply");
        a.drained();
        assertThat(b.rows("message")).isZero();
    }

    @Test
    void aBackupIsImportedElsewhereAndNoSecretReachesTheDatabaseTheLogOrAnExport() throws Exception {
        try (var log = new CapturedLog()) {
            TestNode first = node("first");
            apply(first, """
                    CREATE CERTIFICATE c ENCRYPTION BY PASSWORD = '%1$s' WITH SUBJECT = 'O''Brien, Inc. + Söhne';
                    BACKUP CERTIFICATE c TO FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.key', ENCRYPTION BY PASSWORD = '%1$s');
                    BACKUP CERTIFICATE c TO FILE = 'c.pfx' WITH FORMAT = 'PFX', PRIVATE KEY (ENCRYPTION BY PASSWORD = '%1$s');""");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("c.key"))))
                    .isEqualTo("rw-------");
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("first.p12"))))
                    .isEqualTo("rw-------");
            KeyStore backup = KeyStore.getInstance(folder.resolve("c.pfx").toFile(), SECRET.toCharArray());
            var key = (RSAPrivateKey) backup.getKey("c", SECRET.toCharArray());
            Files.writeString(
                    folder.resolve("c.pem"),
                    "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key.getEncoded())
                            + "\n-----END PRIVATE KEY-----\n");

            TestNode second = node("second", DatabaseKind.POSTGRESQL);
            for (String source : List.of(
                    "FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.key', DECRYPTION BY PASSWORD = '%s')",
                    "FILE = 'c.pfx' WITH FORMAT = 'PFX', PRIVATE KEY (DECRYPTION BY PASSWORD = '%s')",
                    "FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.pem')")) {
                second.sql("IF CERT_ID('c') IS NOT NULL ALTER CERTIFICATE c REMOVE PRIVATE KEY");
                assertThat(privateKeysOf(second)).isEmpty();
                apply(second, "CREATE CERTIFICATE c FROM " + source);
                assertThat(privateKeysOf(second)).containsExactly(key);
                assertThat(second.certificate("c")).isEqualTo(first.certificate("c"));
            }

            TestDatabase database = second.platform.database();
            String stored = database.rowCounts("parley").keySet().stream()
                    .flatMap(table -> database.column("SELECT t::text FROM parley." + table + " t").stream())
                    .collect(Collectors.joining());
            assertThat(stored
                            + log.text()
                            + first.engine().scripts().export()
                            + second.engine().scripts().export())
                    .contains("Brien")
                    .doesNotContainIgnoringCase(
                            SECRET,
                            TestNode.PASSWORD,
                            key.getPrivateExponent().toString(16).substring(8, 40),
                            Base64.getEncoder().encodeToString(key.getEncoded()).substring(600, 640));
        }
    }

    @Test
    void aWrongPasswordOrKeyIsRefusedWithoutBeingQuoted() throws IOException {
        TestNode node = node("a");
        apply(node, """
                CREATE CERTIFICATE c WITH SUBJECT = 'c'; CREATE CERTIFICATE other WITH SUBJECT = 'other';
                BACKUP CERTIFICATE c TO FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.key', ENCRYPTION BY PASSWORD = '%s');""");
        String key = "0x" + HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("c.key")));
        String alter = "ALTER CERTIFICATE %s WITH PRIVATE KEY (BINARY = " + key + ", DECRYPTION BY PASSWORD %s '%s')";

        assertThatThrownBy(() -> node.sql(alter, "c", "=", SECRET + "x"))
                .hasMessageContaining("cannot be read")
                .message()
                .doesNotContain(SECRET);
        assertThatThrownBy(() -> node.sql(alter, "other", "=", SECRET))
                .hasMessageContaining("is not that of certificate 'other'");
        assertThatThrownBy(() -> node.sql(alter, "c", "", SECRET))
                .isInstanceOf(BrokerException.class)
                .message()
                .doesNotContain(SECRET);
        assertThatThrownBy(() -> apply(node, "BACKUP CERTIFICATE other TO FILE = 'c.cer'"))
                .hasMessageContaining("overwrites nothing");
        assertThatThrownBy(() -> node.sql("BACKUP CERTIFICATE c TO FILE = 'new.cer'"))
                .hasMessageContaining("CERTENCODED");
    }

    @Test
    void aBackupThatIsReadBackUnderAnotherNameIsTheSameCertificate() throws Exception {
        TestNode node = node("a");
        String script = """
                CREATE CERTIFICATE c WITH SUBJECT = 'c';
                BACKUP CERTIFICATE c TO FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.key', ENCRYPTION BY PASSWORD = '%1$s');
                CREATE CERTIFICATE copy FROM FILE = 'c.cer' WITH PRIVATE KEY (FILE = 'c.key', DECRYPTION BY PASSWORD = '%1$s');""";

        apply(node, script);
        apply(node, script);

        assertThat(node.certificate("copy"))
                .isEqualTo(node.certificate("c"))
                .isEqualToIgnoringCase("0x" + HexFormat.of().formatHex(Files.readAllBytes(folder.resolve("c.cer"))));
        assertThat(privateKeysOf(node)).hasSize(1);
    }

    @Test
    void aCertificateThatAToolAskedForIsIssuedByTheServer() {
        TestDatabase database = spare(DatabaseKind.DERBY);
        try (var platform = new TestPlatform(database);
                var tool = new TestNode(
                        "tool",
                        platform,
                        EngineSettings.DEFAULT.withNetwork(NetworkSettings.DEFAULT.withEnabled(false)))) {
            tool.sql("""
                    CREATE CERTIFICATE link WITH SUBJECT = 'a';
                    CREATE ENDPOINT E STATE = STARTED AS TCP (LISTENER_PORT = 4022) FOR SERVICE_BROKER (AUTHENTICATION = CERTIFICATE link)""");
            assertThat(tool.value("SELECT CERTENCODED(CERT_ID('link'))")).isNull();
            assertThat(tool.port()).isZero();
        }
        assertThat(server("a", database).listening().certificate("link")).startsWith("0x30");
    }

    private void apply(TestNode node, String text) throws IOException {
        Path file = Files.writeString(folder.resolve("script.sql"), text.formatted(SECRET));
        Script script = ScriptReader.read(ScriptSource.read(file), SqlcmdVariables.none());
        node.engine().scripts().apply(List.of(script), Scripts.Mode.SAFE);
        assertThat(node.engine()
                        .scripts()
                        .apply(List.of(script), Scripts.Mode.SAFE)
                        .changes())
                .isEmpty();
    }

    private List<Object> privateKeysOf(TestNode node) throws Exception {
        Path file = folder.resolve(node.name + ".p12");
        List<Object> keys = new ArrayList<>();
        if (Files.exists(file)) {
            KeyStore store = KeyStore.getInstance(file.toFile(), TestNode.PASSWORD.toCharArray());
            for (String alias : Collections.list(store.aliases())) {
                keys.add(store.getKey(alias, TestNode.PASSWORD.toCharArray()));
            }
        }
        return keys.stream().filter(RSAPrivateKey.class::isInstance).toList();
    }
}
