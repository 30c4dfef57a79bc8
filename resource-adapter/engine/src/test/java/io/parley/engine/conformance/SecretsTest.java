package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.OnMessage;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.Step;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.logging.Level;
import java.util.logging.Logger;
import jdk.jfr.Recording;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values of bodies and headers reach the failure record, and no log, trace or event. */
class SecretsTest extends Conformance {
    private static final String CARD = "4111111111111111";

    @TempDir
    private Path folder;

    public record Payment(int card) {}

    @BeforeEach
    void takeOnlyShortNumbers() {
        poison("MAX_ATTEMPTS = 1, ACTION = DEAD_LETTER");
        ddl("""
                CREATE XML SCHEMA COLLECTION Cards AS '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema">
                    <xs:element name="card" type="xs:short"/></xs:schema>';
                ALTER MESSAGE TYPE Document VALIDATION = VALID_XML WITH SCHEMA COLLECTION Cards;""");
    }

    @Test
    void ofABodyThatCannotBeBound() throws Exception {
        assertOnlyTheRecordQuotes(() -> {
            activate(SERVER, new Object() {
                @OnMessage
                public void pay(Payment payment) {}
            });
            begin().send("Note", Body.text("{\"card\": \"x" + CARD + "\"}").withContentType("application/json"));
        });
    }

    @Test
    void ofAHeaderThatAHandlersExceptionQuotes() throws Exception {
        assertOnlyTheRecordQuotes(() -> {
            activate(
                    SERVER,
                    new Probe(message -> Integer.parseInt(message.headers().get("card"))));
            begin().send(note("a").withHeader("card", CARD));
        });
    }

    @Test
    void ofAFailingMessageWhoseDialogIsEnded() throws Exception {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        assertOnlyTheRecordQuotes(() -> {
            activate(SERVER, Probe.failingOnBad());
            Dialog client = send(begin(), "bad " + CARD);
            settle();
            target(client).end();
        });
    }

    @Test
    void ofAnErrorThatNoHandlerTakes() throws Exception {
        assertOnlyTheRecordQuotes(() -> {
            activate(CLIENT, new Probe());
            open().server().endWithError(1, "Card " + CARD + " is blocked");
        });
    }

    @Test
    void ofABodyThatFailsValidationOnItsWay() throws Exception {
        assertOnlyTheRecordQuotes(() -> {
            admin().pause(SERVER);
            Message invalid = Message.of("Document", Body.xml("<card>" + CARD + "</card>"));
            begin().send(invalid);
            admin().resume(SERVER);
        });
    }

    @Test
    void ofAnOutboxRowThatFailsValidation() throws Exception {
        assertOnlyTheRecordQuotes(() -> database.execute(
                "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, body_text)"
                        + " VALUES ('Client', 'Server', 'Talk', 'Document', '<card>" + CARD + "</card>')"));
    }

    @Test
    void ofAStatementThatMeetsAFullDisk() {
        assumeTrue(kind == DatabaseKind.POSTGRESQL, "Derby cannot be made to pretend it");
        var probe = new Probe(message ->
                platform.update("DO $$ BEGIN RAISE disk_full USING MESSAGE = '" + label(message) + "'; END $$"));
        try (var logged = new Logged()) {
            var readers = activate(ReaderSettings.of(SERVER), probe);
            send(begin(), CARD);
            settle();

            assertThat(logged.of("PRLY0003")).anyMatch(line -> line.contains("disk is full"));
            assertThat(logged.of("")).noneMatch(line -> line.contains(CARD));
            eventually(() -> assertThat(readers.failure().orElse(""))
                    .contains("disk is full")
                    .doesNotContain(CARD));
        } finally {
            probe.mend();
        }
    }

    private void assertOnlyTheRecordQuotes(Step work) throws Exception {
        Logger traces = Logger.getLogger("io.parley.trace");
        Path events = folder.resolve("events.jfr");
        traces.setLevel(Level.ALL);
        try (var logged = new Logged();
                var recording = new Recording()) {
            recording.enable("io.parley.Conversation");
            recording.start();
            work.run();

            assertThat(failures()).extracting(FailedMessage::reason).anyMatch(reason -> reason.contains(CARD));
            assertThat(logged.of("PRLY0013")).isNotEmpty();
            assertThat(logged.of("Dead Letter")).isNotEmpty();
            assertThat(logged.of("")).noneMatch(line -> line.contains(CARD));
            recording.dump(events);
            assertThat(Files.readString(events, StandardCharsets.ISO_8859_1))
                    .contains("Dead Letter")
                    .doesNotContain(CARD);
        } finally {
            traces.setLevel(null);
        }
    }
}
