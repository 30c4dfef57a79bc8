package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.FailedMessage;
import io.parley.Message;
import io.parley.engine.testing.Step;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Text is kept exactly, or refused with the cause. */
class ExactTextTest extends Conformance {
    private static final String BEGIN =
            "DECLARE @h UNIQUEIDENTIFIER; BEGIN DIALOG @h FROM SERVICE Client TO SERVICE 'Server' ON CONTRACT Talk;";

    @Test
    void halfASurrogatePairIsRefusedEverywhere() {
        ddl("CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk");
        for (String half : List.of("a\uD83D", "a\uDE00b", "a\uDE00\uD83D")) {
            Dialog dialog = begin();
            List<Step> ofBytes = List.of(
                    () -> dialog.send(note(half)),
                    () -> dialog.send("Note", Body.json(Map.of("a", half))),
                    () -> dialog.send(note("a").withHeader(half, "a")),
                    () -> dialog.send(note("a").withHeader("a", half)),
                    () -> dialog.send(Message.of("Note", Body.text("a").withContentType(half))));
            ofBytes.forEach(call -> assertRefused(0, call, "half a surrogate pair"));
            ofColumns(dialog, half).forEach(call -> assertRefused(0, call, "half a surrogate pair"));
        }
        assertRefused(0, () -> ddl(BEGIN + "SEND ON CONVERSATION @h MESSAGE TYPE Note (LEFT(N'😀', 1))"), "U+D83D");
        assertThat(take(SERVER)).isEmpty();
    }

    @Test
    void nulIsRefusedWhereItCannotBeStored() {
        ddl("CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk");
        ofColumns(begin(), "a\0b").forEach(call -> assertRefused(0, call, "U+0000"));
        assertThat(take(SERVER)).isEmpty();
    }

    @Test
    void allElseIsKept() {
        List<String> texts = List.of("a", "a ", "A", "a?", "a\uFFFD", "a😀", "é", "e\u0301", "a\r\n", "a\uFFFF");
        for (String text : texts) {
            broker().channel("Client", "Server", "Talk")
                    .send(note(text + "\0")
                            .withKey(text)
                            .withDeduplicationId(text)
                            .withHeader(text, text + "\0"));
        }

        for (String text : texts) {
            assertThat(take(SERVER)).singleElement().satisfies(message -> {
                String key = message.key().orElseThrow();
                assertThat(key).isEqualTo(text);
                assertThat(message.headers()).isEqualTo(Map.of(key, key + "\0"));
                assertThat(message.body().asText()).isEqualTo(key + "\0");
            });
        }
    }

    @Test
    void anOutboxRowWithSuchAHeaderBecomesADeadLetter() throws SQLException {
        platform.update(
                "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type, headers,"
                        + " body_text) VALUES ('Client', 'Server', 'Talk', 'Note', ?, 'row')",
                "{\"a\": \"\\ud83d\"}");

        assertThat(deadLetters()).containsExactly("row");
        assertThat(failures())
                .extracting(FailedMessage::reason)
                .singleElement()
                .asString()
                .contains("U+D83D");
    }

    private List<Step> ofColumns(Dialog dialog, String text) {
        return List.of(
                () -> dialog.send(note("a").withKey(text)),
                () -> dialog.send(note("a").withDeduplicationId(text)),
                () -> dialog.endWithError(1, text),
                () -> newDialog().groupKey(text).begin(),
                () -> broker().newDialog("Client", text).begin(),
                () -> broker().channel("Client", text, "Talk").send(note("a")),
                () -> broker().topic("News").subscribe(text, "Server"),
                () -> broker().topic("News").subscribe("S", text),
                () -> broker().topic("News").subscribe("S", "Server", Map.of(text, "a")),
                () -> broker().topic("News").subscribe("S", "Server", Map.of("a", text)),
                () -> ddl("CREATE QUEUE [" + text + "]"),
                () -> admin().apply("CREATE MESSAGE TYPE [" + text + "]"),
                () -> ddl("CREATE SUBSCRIPTION S ON TOPIC News TO SERVICE 'Server' WHERE a = N'" + text + "'"),
                () -> ddl(BEGIN + "SEND ON CONVERSATION @h MESSAGE TYPE Note (N'" + text + "')"));
    }
}
