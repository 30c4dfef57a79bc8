package io.parley.engine.patterns;

import static java.time.Duration.ofDays;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.AuditEntry;
import io.parley.Body;
import io.parley.Dialog;
import io.parley.FailureFilter;
import io.parley.FoundMessage;
import io.parley.Message;
import io.parley.MessageSelector;
import io.parley.engine.conformance.Probe;
import io.parley.engine.dialog.AuditTrail;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The audit, and the originals that it keeps of corrected messages. */
class AuditTest extends OneWay {
    private List<String> actions(String text) {
        return admin().audit(text, ALL).stream().map(AuditEntry::action).toList();
    }

    private UUID deadLetter(Message message) {
        Dialog dialog = newDialog().groupKey("order 7").begin();
        dialog.send(message);
        target(dialog).end();
        dialog.end();
        return failures().get(0).id();
    }

    @Test
    void eachActionIsListedOnEveryServerAndAfterARestart() {
        engine.clock().stop();
        UUID letter = deadLetter(note("secret"));
        admin().pause(SERVER);
        engine.admin().onBehalfOf(new AuditTrail.Actor("Ann", "192.0.2.7"), () -> {
            admin().resume(SERVER);
            return true;
        });
        admin().retry(letter);
        admin().apply("CREATE QUEUE Later");
        admin().apply("CREATE QUEUE Later");
        restart();

        withSecondServer(server -> assertThat(server.admin().audit(ALL))
                .extracting(entry -> entry.action().replaceFirst(" of conversation .*,", ","))
                .containsExactly(
                        "apply script: CREATE QUEUE Later",
                        "retry message " + letter + " (Note #0, queue ServerQueue)",
                        "resume queue ServerQueue",
                        "pause queue ServerQueue"));
        assertThat(actions("aNN")).isEqualTo(actions("192.0.2")).containsExactly("resume queue ServerQueue");
        assertThat(actions("p%e")).isEmpty();
        assertThat(engine.admin().audit("", "2", 3).items())
                .extracting(AuditEntry::action)
                .containsExactly("pause queue ServerQueue");
    }

    @Test
    void anActionThatIsRolledBackOrRefusedLeavesNoEntry() {
        UUID letter = deadLetter(note("a"));
        one.run(() -> {
            admin().discard(letter);
            admin().pause(SERVER);
        });
        one.rollback();
        assertThatThrownBy(() -> admin().pause("Nowhere")).hasMessageContaining("Nowhere");
        admin().discardAll(FailureFilter.ALL.inQueue(CLIENT), count -> {});

        assertThat(actions("")).isEmpty();
    }

    @Test
    void manyIdsMakeOneShortEntry() {
        Dialog dialog = send(begin(), "a", "b", "c", "d", "e");
        target(dialog).end();
        admin().discard(failures().stream().map(failed -> failed.id()).toList());

        assertThat(admin().audit(ALL)).singleElement().satisfies(entry -> {
            assertThat(entry.action()).startsWith("discard message ").endsWith(") and 2 more");
            assertThat(entry.affected()).isEqualTo(5);
        });
    }

    @Test
    void anEntryAndItsOriginalGoAfterTheRetention() {
        restart(BY_HAND.withAuditRetention(ofDays(2)));
        admin().retry(deadLetter(note(longText("old"))), Body.text(longText("new")));
        assertThat(drain(SERVER)).hasSize(2);
        advance(ofDays(1));
        admin().pause(CLIENT);
        assertThat(actions("")).hasSize(2);

        advance(ofDays(1));

        assertThat(actions("")).containsExactly("pause queue ClientQueue");
        assertThat(rows("original_message") + rows("body_chunk")).isZero();
    }

    @Test
    void aParkedMessageIsCorrectedInItsPlace() {
        poison("MAX_ATTEMPTS = 1, ACTION = PARK");
        Probe probe = Probe.failingOnBad();
        activate(SERVER, probe);
        send(begin(), "bad", "behind");
        settle();

        admin().retry(failures().get(0).id(), Body.text("good"));
        settle();

        assertThat(probe.calls).containsExactly("bad", "good", "behind");
        AuditEntry entry = admin().audit(1).get(0);
        assertThat(entry.keptOriginal()).isTrue();
        assertThat(admin().find(MessageSelector.id(entry.id()), ALL))
                .singleElement()
                .satisfies(original -> {
                    assertThat(original.place()).isEqualTo(FoundMessage.Place.AUDIT);
                    assertThat(original.message().body().asText()).isEqualTo("bad");
                });
    }

    @Test
    void aCorrectionThatFailsValidationChangesNothing() {
        ddl("ALTER MESSAGE TYPE Note VALIDATION = WELL_FORMED_XML");
        UUID letter = deadLetter(note("<a/>"));

        assertRefused(9615, () -> admin().retry(letter, Body.text("<b>" + longText(""))), "Nothing was changed");

        assertThat(deadLetters()).containsExactly("<a/>");
        assertThat(rows("audit_entry") + rows("original_message") + rows("body_chunk"))
                .isZero();
    }

    @Test
    void whateverWouldHaveErasedTheMessageErasesItsOriginal() {
        List<Function<UUID, MessageSelector>> selectors = List.of(
                MessageSelector::id,
                id -> MessageSelector.key("k"),
                id -> MessageSelector.groupKey("order 7"),
                id -> MessageSelector.header("customer", "c-17"),
                id -> MessageSelector.text("mistyped"),
                id -> MessageSelector.text("corrected"));
        for (var selector : selectors) {
            UUID id = deadLetter(keyed("k", longText("mistyped")).withHeader("customer", "c-17"));
            admin().retry(id, Body.text(longText("corrected")));
            take(SERVER).get(0).dialog().end();
            advance(IDLE);
            assertThat(admin().erase(MessageSelector.text("another"))).isZero();

            assertThat(admin().erase(selector.apply(id))).isOne();

            assertNothingIsLeft();
        }
        assertThat(actions("corrected body")).hasSameSizeAs(selectors);
    }
}
