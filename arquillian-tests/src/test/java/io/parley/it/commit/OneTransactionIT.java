package io.parley.it.commit;

import static io.parley.it.app.Transactions.inTransaction;
import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.it.app.Dialogs;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.Transactions;
import io.parley.it.harness.Apps;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Messages, JDBC and JPA share one database session, so the transaction manager needs no log. */
@InWildFly
public class OneTransactionIT {

    @Inject
    Sender sender;

    @Resource(lookup = "java:/eis/parley")
    BrokerConnectionFactory lookedUp;

    @Deployment
    public static WebArchive app() {
        return Apps.withJpa(Apps.forTest(
                OneTransactionIT.class,
                Apps.service("OneClient"),
                Apps.service("OneServer"),
                Apps.service("Straddler", Apps.ONE_ATTEMPT)));
    }

    @Test
    void sendAndDeliveryEachUseOneSessionAndCommitWithoutALog() throws Exception {
        backdateObjectStore();
        Dialog dialog = sender.send("one session", false);

        assertThat(new Dialogs(lookedUp).receive("OneClient", dialog).body().asText())
                .isEqualTo("re: one session");
        assertThat(Sighting.SEEN).containsEntry("one session sent", new Sighting(true, true, 1));
        assertThat(Sighting.SEEN).containsEntry("one session handled", new Sighting(true, true, 1));
        assertThat(Ledger.entries("one session")).containsExactly("sent", "handled");
        assertThat(Note.exists("one session handled")).isTrue();
        assertThat(changesInObjectStore()).isEmpty();
    }

    @Test
    void aSecondResourceWouldShowInTheObjectStore() throws Exception {
        backdateObjectStore();
        inTransaction(() -> {
            Transactions.manager().getTransaction().enlistResource(new SecondResource());
            Ledger.write("two phases", "written");
            new Dialogs(lookedUp).begin("OneClient", "OneServer");
        });

        assertThat(changesInObjectStore()).isNotEmpty();
        Path log = Path.of(System.getProperty("jboss.server.log.dir"), "server.log");
        assertThat(Files.readAllLines(log, StandardCharsets.ISO_8859_1).stream()
                        .filter(line -> line.contains("PRLY0081")))
                .isNotEmpty();
    }

    @Test
    void aSenderThatHasUsedASecondPlainDatasourceIsToldSo() {
        assertThatThrownBy(() -> inTransaction(() -> {
                    Straddler.useTheOtherDatasource();
                    new Dialogs(lookedUp).send("OneClient", "OneServer", "straddling");
                }))
                .isExactlyInstanceOf(BrokerException.class)
                .hasMessageContainingAll("second datasource", "XA");
    }

    @Test
    void aHandlerThatUsesASecondPlainDatasourceIsToldSoAndItsMessageIsKept() {
        var dialogs = new Dialogs(lookedUp);
        Dialog dialog = dialogs.send("OneClient", "Straddler", "two datasources");

        eventually(() -> assertThat(dialogs.failures("Straddler", dialog))
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("second datasource")));
        assertThat(dialogs.status("Straddler").depth()).isEqualTo(1);
        assertThat(Ledger.entries("two datasources")).isEmpty();
    }

    @Test
    void aSenderThatFailsLeavesNeitherRowsNorAMessage() throws Exception {
        assertThatThrownBy(() -> sender.send("never", true)).hasRootCauseMessage("The sender fails");
        var dialogs = new Dialogs(lookedUp);
        dialogs.receive("OneClient", sender.send("afterwards", false));

        assertThat(dialogs.status("OneServer").depth()).isZero();
        assertThat(Sighting.SEEN).containsKey("never sent").doesNotContainKey("never handled");
        assertThat(Ledger.entries("never")).isEmpty();
        assertThat(Note.exists("never sent")).isFalse();
    }

    @Test
    void aSendOutsideATransactionCommitsByItself() throws Exception {
        var dialogs = new Dialogs(lookedUp);
        Dialog dialog = dialogs.send("OneClient", "OneServer", "alone");

        assertThat(dialogs.receive("OneClient", dialog).body().asText()).isEqualTo("re: alone");
    }

    // A log record is deleted after its commit, but the time of its folder still tells.
    private static void backdateObjectStore() throws IOException {
        for (Path folder : transactionLog()) {
            Files.setLastModifiedTime(folder, FileTime.fromMillis(0));
        }
    }

    private static List<Path> changesInObjectStore() throws IOException {
        return transactionLog().stream()
                .filter(path -> path.toFile().lastModified() != 0)
                .toList();
    }

    private static List<Path> transactionLog() throws IOException {
        Path store = Path.of(System.getProperty("jboss.server.data.dir"), "tx-object-store");
        try (Stream<Path> all = Files.walk(store)) {
            return all.filter(path -> path.toString().contains("AtomicAction")).toList();
        }
    }
}
