package io.parley.it.failures;

import static io.parley.it.app.Waits.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.BrokerConnection;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.TextDialogs;
import io.parley.it.harness.Apps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Each way for a delivery to fail undoes all of it, is recorded as what it was, and lets a retry do it once. */
@InWildFly
public class FailuresIT {

    private final TextDialogs dialogs = new TextDialogs();

    @Deployment
    public static WebArchive app() {
        return Apps.withJpa(Apps.forTest(
                FailuresIT.class,
                Apps.service("FailureClient"),
                Apps.service("Failing", Apps.ONE_ATTEMPT),
                Apps.service("Slow", Apps.ONE_ATTEMPT),
                Apps.service("Hopeless", "POISON_MESSAGE_HANDLING (MAX_ATTEMPTS = 3, RETRY_DELAY = 0.01)")));
    }

    @Test
    void aRuntimeException() throws Exception {
        assertThat(failThenRetry("Failing", "runtime").reason())
                .contains("IllegalStateException", "The till is jammed")
                .doesNotContain("EJB");
        assertThat(serverLog())
                .containsPattern("PRLY0010.*IllegalStateException at .*Failing.fail")
                .doesNotContain("The till is jammed");
    }

    @Test
    void aCheckedException() throws Exception {
        FailedMessage failure = failThenRetry("Failing", "checked");
        assertThat(failure.reason()).contains("IOException", "The printer is gone");
        assertThat(failure.stackTrace()).contains("Failing.fail");
    }

    @Test
    void anError() throws Exception {
        assertThat(failThenRetry("Failing", "error").reason())
                .contains("StackOverflowError")
                .doesNotContain("EJB");
    }

    @Test
    void anExceptionInABeanThatTheHandlerCalls() throws Exception {
        assertThat(failThenRetry("Failing", "nested").reason())
                .contains("The helper gives up")
                .doesNotContain("EJB");
    }

    @Test
    void setRollbackOnly() throws Exception {
        assertThat(failThenRetry("Failing", "marked").reason())
                .containsIgnoringCase("rollback")
                .doesNotContain("timed out");
    }

    @Test
    void aTimeOut() throws Exception {
        assertThat(failThenRetry("Slow", "time-out").reason()).containsPattern("timed out|time-out");
    }

    @Test
    void aJpaFlushThatFailsAtCommit() throws Exception {
        assertThat(failThenRetry("Failing", "flush").reason())
                .containsIgnoringCase(Ledger.isMysql() ? "duplicate entry" : "duplicate key");
    }

    @Test
    void aSwallowedSqlExceptionFailsTheDeliveryOnlyWhereItAbortsTheTransaction() throws Exception {
        if (!Ledger.isPostgres()) {
            assertHandledOnce("Failing", "swallowed", dialogs.send("FailureClient", "Failing", "swallowed"));
        } else {
            assertThat(failThenRetry("Failing", "swallowed").reason()).containsPattern("SQLException|SQL statement");
        }
    }

    @Test
    void retryLaterUsesUpNoAttempt() throws Exception {
        assertHandledOnce("Failing", "later", dialogs.send("FailureClient", "Failing", "later"));
        assertThat(Failing.FAILED_ONCE).contains("later");
        assertThat(serverLog()).doesNotContain("RetryLater");
    }

    @Test
    void aLostConnectionToAnotherDatabaseIsCounted() throws Exception {
        assertThat(failThenRetry("Failing", "elsewhere").reason()).contains("The warehouse does not answer");
    }

    @Test
    void theLossOfTheBrokersOwnConnectionUsesUpNoAttempt() throws Exception {
        assertHandledOnce("Failing", "cut", dialogs.send("FailureClient", "Failing", "cut"));
        assertThat(Failing.FAILED_ONCE).contains("cut");
    }

    @Test
    void theFailureHandlerGetsTheLastErrorInAFreshTransaction() throws Exception {
        for (var expected : Map.of(
                        "permanent", "PermanentFailure: No such account", "exhausted", "IllegalStateException: Again")
                .entrySet()) {
            Dialog dialog = dialogs.send("FailureClient", "Hopeless", expected.getKey());
            assertThat(dialogs.receive("FailureClient", dialog).body().asText()).endsWith(expected.getValue());
            assertThat(Ledger.entries(expected.getKey())).containsExactly("given up");
        }
    }

    private static String serverLog() throws IOException {
        return Files.readString(Path.of(System.getProperty("jboss.server.log.dir"), "server.log"), ISO_8859_1);
    }

    private FailedMessage failThenRetry(String queue, String how) throws Exception {
        Dialog dialog = dialogs.send("FailureClient", queue, how);
        eventually(() -> assertThat(dialogs.failures(queue, dialog))
                .extracting(FailedMessage::state)
                .containsExactly(FailedMessage.State.PARKED));
        FailedMessage failure = dialogs.failures(queue, dialog).get(0);
        assertThat(failure.attempts()).isEqualTo(1);
        assertThat(Ledger.entries(how)).isEmpty();
        assertThat(Note.exists(how)).isFalse();
        assertThat(dialogs.waiting("FailureClient", dialog)).isEmpty();

        dialogs.with(BrokerConnection::admin).retry(failure.id());
        assertHandledOnce(queue, how, dialog);
        return failure;
    }

    private void assertHandledOnce(String queue, String how, Dialog dialog) throws Exception {
        assertThat(dialogs.receive("FailureClient", dialog).body().asText()).isEqualTo("done");
        assertThat(dialogs.status(queue).depth()).isZero();
        assertThat(dialogs.failures(queue, dialog)).isEmpty();
        assertThat(dialogs.waiting("FailureClient", dialog)).isEmpty();
        assertThat(Ledger.entries(how)).containsExactly("handled");
    }
}
