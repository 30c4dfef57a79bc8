package io.parley.it.commit;

import static io.parley.it.app.ServerTransactions.inTransaction;
import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerConnectionFactory;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.engine.testing.SecondResource;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.ServerTransactions;
import io.parley.it.app.TextDialogs;
import io.parley.it.harness.Apps;
import jakarta.annotation.Resource;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.RollbackException;
import jakarta.transaction.Synchronization;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.io.IOException;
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
    SendingBean sender;

    @Resource(lookup = "java:/eis/parley")
    BrokerConnectionFactory lookedUp;

    @PersistenceContext
    EntityManager db;

    @Deployment
    public static WebArchive app() {
        return Apps.withJpa(Apps.forTest(
                        OneTransactionIT.class,
                        Apps.service("OneClient"),
                        Apps.service("OneServer"),
                        Apps.service("OneUnread"),
                        Apps.service("Straddler", Apps.ONE_ATTEMPT)))
                .addClass(SecondResource.class);
    }

    private static void enlistSecond() {
        new SecondResource().enlistIn(ServerTransactions.manager());
    }

    @Test
    void sendAndDeliveryEachUseOneSessionAndCommitWithoutALog() throws Exception {
        backdateObjectStore();
        Dialog dialog = sender.send("one session", false);

        assertThat(new TextDialogs(lookedUp).receive("OneClient", dialog).body().asText())
                .isEqualTo("re: one session");
        assertThat(UncommittedView.SEEN).containsEntry("one session sent", new UncommittedView(true, true, 1));
        assertThat(UncommittedView.SEEN).containsEntry("one session handled", new UncommittedView(true, true, 1));
        assertThat(Ledger.entries("one session")).containsExactly("sent", "handled");
        assertThat(Note.exists("one session handled")).isTrue();
        assertThat(changesInObjectStore()).isEmpty();
    }

    @Test
    void twoPhasesWouldShowInTheObjectStore() throws Exception {
        backdateObjectStore();
        inTransaction(() -> {
            enlistSecond();
            Ledger.write("two phases", "written");
        });

        assertThat(changesInObjectStore()).isNotEmpty();
    }

    @Test
    void aSendBesideASecondXaResourceIsRefused() {
        assertThatThrownBy(() -> inTransaction(() -> {
                    enlistSecond();
                    Ledger.write("second first", "written");
                    new TextDialogs(lookedUp).send("OneClient", "OneUnread", "refused");
                }))
                .isExactlyInstanceOf(BrokerException.class)
                .hasMessageContainingAll("second datasource", "broker's datasource", "XA");

        assertThat(Ledger.entries("second first")).isEmpty();
        assertThat(new TextDialogs(lookedUp).status("OneUnread").depth()).isZero();
    }

    @Test
    void aResourceThatEnlistsDuringJpasFlushStopsTheCommit() {
        assertThatThrownBy(() -> inTransaction(() -> {
                    new TextDialogs(lookedUp).send("OneClient", "OneUnread", "refused");
                    db.persist(new Note("flushed late", OneTransactionIT::enlistSecond));
                }))
                .isInstanceOf(RollbackException.class)
                .hasStackTraceContaining("second datasource");

        assertThat(Note.exists("flushed late")).isFalse();
        assertThat(new TextDialogs(lookedUp).status("OneUnread").depth()).isZero();
    }

    @Test
    void aResourceThatEnlistsInAFlushWhichTheCommitItselfCalledForStopsIt() {
        assertThatThrownBy(() -> inTransaction(() -> {
                    new TextDialogs(lookedUp).send("OneClient", "OneUnread", "refused");
                    beforeCommit(() -> db.persist(new Note("flushed last", OneTransactionIT::enlistSecond)));
                }))
                .isInstanceOf(RollbackException.class)
                .hasStackTraceContaining("second datasource");

        assertThat(Note.exists("flushed last")).isFalse();
        assertThat(new TextDialogs(lookedUp).status("OneUnread").depth()).isZero();
    }

    @Test
    void aHandlerWithASecondXaResourceFailsItsAttempt() {
        var dialogs = new TextDialogs(lookedUp);
        Dialog dialog = dialogs.send("OneClient", "Straddler", "XA");

        eventually(() -> assertThat(dialogs.failures("Straddler", dialog))
                .singleElement()
                .satisfies(failure -> assertThat(failure.reason()).contains("second datasource", "only in part")));
        assertThat(Ledger.entries("XA")).isEmpty();
        dialogs.with(connection -> {
            connection
                    .admin()
                    .discard(dialogs.failures("Straddler", dialog).get(0).id());
            return true;
        });
    }

    @Test
    void aSenderThatHasUsedASecondPlainDatasourceIsToldSo() {
        assertThatThrownBy(() -> inTransaction(() -> {
                    SecondResourceBean.useTheOtherDatasource();
                    new TextDialogs(lookedUp).send("OneClient", "OneServer", "straddling");
                }))
                .isExactlyInstanceOf(BrokerException.class)
                .hasMessageContainingAll("second datasource", "XA");
    }

    @Test
    void aHandlerThatUsesASecondPlainDatasourceIsToldSoAndItsMessageIsKept() {
        var dialogs = new TextDialogs(lookedUp);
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
        var dialogs = new TextDialogs(lookedUp);
        dialogs.receive("OneClient", sender.send("afterwards", false));

        assertThat(dialogs.status("OneServer").depth()).isZero();
        assertThat(UncommittedView.SEEN).containsKey("never sent").doesNotContainKey("never handled");
        assertThat(Ledger.entries("never")).isEmpty();
        assertThat(Note.exists("never sent")).isFalse();
    }

    @Test
    void aSendOutsideATransactionCommitsByItself() throws Exception {
        var dialogs = new TextDialogs(lookedUp);
        Dialog dialog = dialogs.send("OneClient", "OneServer", "alone");

        assertThat(dialogs.receive("OneClient", dialog).body().asText()).isEqualTo("re: alone");
    }

    private static void beforeCommit(Runnable action) {
        ServerTransactions.<TransactionSynchronizationRegistry>lookUp("java:jboss/TransactionSynchronizationRegistry")
                .registerInterposedSynchronization(new Synchronization() {
                    @Override
                    public void beforeCompletion() {
                        action.run();
                    }

                    @Override
                    public void afterCompletion(int status) {}
                });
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
