package io.parley.engine.patterns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.FailedMessage;
import io.parley.FailureFilter;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Pending;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OutboxTest extends OneWay {
    private static final String INSERT =
            "INSERT INTO parley.outbox (from_service, to_service, contract_name, message_type";

    private void insert(String key, String text) throws SQLException {
        platform.update(
                INSERT + ", message_key, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', ?, ?)", key, text);
    }

    @Test
    void everyColumnReachesTheMessage() throws SQLException {
        platform.update(
                INSERT
                        + ", message_key, content_type, headers, body) VALUES ('Client', 'Server', 'Talk', 'Note', ?, ?, ?, ?)",
                "a",
                "image/png",
                "{\"by\": \"zoë\", \"n\": 7}",
                new byte[] {0, -1});
        database.execute(INSERT + ") VALUES ('Client', 'Server', 'Talk', 'Ping')");
        insert(null, longText("grüße"));
        settle();

        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(message.key()).contains("a");
            assertThat(message.headers()).isEqualTo(Map.of("by", "zoë", "n", "7"));
            assertThat(message.body().contentType()).contains("image/png");
            assertThat(message.body().asBytes()).containsExactly(0, -1);
        });
        assertThat(take(SERVER)).singleElement().satisfies(message -> {
            assertThat(message.type()).isEqualTo("Ping");
            assertThat(message.body().isEmpty()).isTrue();
        });
        assertThat(drain(SERVER)).containsExactly(longText("grüße"));
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aTriggerSendsIfItsTransactionCommits() {
        String send =
                INSERT + ", message_key, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', 'a', added.entry)";
        database.execute("CREATE TABLE watched (entry VARCHAR(100))");
        if (kind == DatabaseKind.DERBY) {
            database.execute(
                    "CREATE TRIGGER announce AFTER INSERT ON watched REFERENCING NEW AS added FOR EACH ROW " + send);
        } else if (kind.isMysql()) {
            database.execute(
                    "CREATE TRIGGER announce AFTER INSERT ON watched FOR EACH ROW " + send.replace("added.", "NEW."));
        } else {
            database.execute("CREATE OR REPLACE FUNCTION announce() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                    + send.replace("added.", "NEW.") + "; RETURN NULL; END $$");
            database.execute(
                    "CREATE TRIGGER announce AFTER INSERT ON watched FOR EACH ROW EXECUTE FUNCTION announce()");
        }
        try {
            one.run(() -> platform.update("INSERT INTO watched VALUES ('undone')"));
            settle();
            one.rollback();
            database.execute("INSERT INTO watched VALUES ('1'), ('2')");
            settle();
            assertThat(drain(SERVER)).containsExactly("1", "2");
        } finally {
            database.execute("DROP TABLE watched");
        }
    }

    @Test
    void anOpenInsertHoldsUpNoSendAndNoOtherInsert() throws SQLException {
        insert("a", "before");
        one.run(() -> insert("a", "open"));
        settle();
        insert("a", "after");
        settle();
        channel().send(keyed("a", "direct"));
        one.commit();
        settle();

        assertThat(drain(SERVER))
                .containsExactlyInAnyOrder("before", "open", "after", "direct")
                .containsSubsequence("before", "open")
                .containsSubsequence("before", "after");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void rowsMoveEvenIfSomeInsertIsAlwaysOpen() {
        one.run(() -> insert("a", "1"));
        settle();
        other.run(() -> insert("a", "2"));
        one.commit();
        settle();

        assertThat(drain(SERVER)).containsExactly("1");
    }

    @Test
    void aRowIsSentAfterAllIfTheApplicationsDeleteOfItRollsBack() throws SQLException {
        assumeTrue(kind == DatabaseKind.DERBY, "Only there does the delete hide the row");
        insert("a", "first");
        insert("b", "second");
        one.run(() -> platform.update(
                "DELETE FROM parley.outbox WHERE id = " + database.number("SELECT MIN(id) FROM parley.outbox")));
        IntStream.range(0, 4).forEach(poll -> settle());
        one.rollback();

        settle();

        assertThat(drain(SERVER)).containsExactlyInAnyOrder("first", "second");
    }

    @Test
    void aKeyThatAnApplicationHoldsDelaysOnlyItsOwnRows() throws SQLException {
        channel().send(keyed("old", "old 1"));
        one.run(() -> channel().sendAll(List.of(keyed("old", "old 2"), keyed("new", "new 1"))));
        insert("old", longText("old 3"));
        insert("new", "new 2");
        insert("free", "free");
        settle();
        assertThat(drain(SERVER)).containsExactly("old 1", "free");

        one.commit();
        settle();
        assertThat(drain(SERVER)).containsExactly("old 2", longText("old 3"), "new 1", "new 2");
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aRowThatNoMessageCouldHoldBlocksNothingEither() throws SQLException {
        // A server counts the length of a column in code points, and Java in halves of them.
        String wide = kind.isShared() ? "😀".repeat(200) : "a\0b";
        for (String column : List.of("content_type", "message_key")) {
            platform.update(
                    INSERT + ", " + column + ", body_text) VALUES ('Client', 'Server', 'Talk', 'Note', ?, ?)",
                    wide,
                    column);
        }
        insert("a", "last");

        assertThat(deadLetters()).containsExactlyInAnyOrder("content_type", "message_key");
        assertThat(failures())
                .allSatisfy(letter -> assertThat(letter.reason()).contains("The letter lacks", wide.substring(0, 1)));
        assertThat(drain(SERVER)).containsExactly("last");
    }

    @Test
    void rowsThatCannotBeSentBecomeDeadLettersAndBlockNothing() throws SQLException {
        ddl("CREATE CONTRACT Unwanted (Note SENT BY INITIATOR)");
        Map<String, String> reasons = new LinkedHashMap<>();
        reasons.put("'Nobody', 'Server', 'Talk', 'Note', NULL, NULL", "no service 'Nobody'");
        reasons.put("'Client', '', 'Talk', 'Note', NULL, NULL", "target service's name");
        reasons.put("'Client', 'Server', 'Tlak', 'Note', NULL, NULL", "no contract 'Tlak'");
        reasons.put("'Client', 'Server', 'Unwanted', 'Note', NULL, NULL", "does not accept");
        reasons.put("'Client', 'Server', 'Talk', 'Nothing', NULL, NULL", "no message type 'Nothing'");
        reasons.put("'Client', 'Server', 'Talk', 'Ping', NULL, NULL", "VALIDATION = EMPTY");
        reasons.put("'Client', 'Server', 'Talk', 'Note', 'text\nplain', NULL", "content type");
        reasons.put("'Client', 'Server', 'Talk', 'Note', NULL, '[1]'", "JSON object");
        reasons.put("'Client', 'Server', 'Talk', 'Note', NULL, '{\"a\": '", "JSON object");
        insert("a", "first");
        reasons.forEach((values, reason) -> database.execute(INSERT + ", content_type, headers, message_key, body_text)"
                + " VALUES (" + values + ", 'a', '" + reason.replace("'", "''") + "')"));
        insert("a", "last");

        assertThat(failures()).hasSize(reasons.size()).allSatisfy(letter -> {
            assertThat(letter.reason())
                    .contains("outbox", letter.message().body().asText());
            assertThat(letter.message().key()).contains("a");
        });
        assertThat(failures())
                .anySatisfy(letter -> assertThat(letter.message().headers()).containsValue("[1]"));
        assertThat(drain(SERVER)).containsExactly("first", "last");

        ddl("ALTER SERVICE Server (ADD CONTRACT Unwanted)");
        admin().retry(failures().stream()
                .filter(letter -> letter.contract().equals("Unwanted"))
                .map(FailedMessage::id)
                .toList());
        assertThat(drain(SERVER)).containsExactly("does not accept");
    }

    @Test
    void aKeysDeadLettersAreRetriedInOrder() throws SQLException {
        engine.clock().stop();
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk)");
        List<String> texts = IntStream.range(0, 20).mapToObj(Integer::toString).toList();
        for (String text : texts) {
            insert("a", text);
        }
        assertThat(failures()).hasSameSizeAs(texts);
        ddl("ALTER SERVICE Server (ADD CONTRACT Talk)");

        admin().retryAll(FailureFilter.ALL, count -> {});

        assertThat(drain(SERVER)).isEqualTo(texts);
        assertNothingIsLeftOnceIdle();
    }

    @Test
    void aKeysDeadLettersKeepTheirOrderAcrossARestart() throws SQLException {
        ddl("ALTER SERVICE Server (DROP CONTRACT Talk)");
        insert("a", "1");
        insert("a", "2");
        settle();
        restart();
        insert("a", "3");
        assertThat(failures()).hasSize(3);

        ddl("ALTER SERVICE Server (ADD CONTRACT Talk)");
        admin().retryAll(FailureFilter.ALL, count -> {});

        assertThat(drain(SERVER)).containsExactly("1", "2", "3");
    }

    @Test
    void aRowsDeadlineIsKeptOrElseRefused() throws SQLException {
        List<String> unreadable = List.of("2020-01-31 08:00:00+00", "2020-01-31T08:00:00", "1580457600000", "");
        for (String time : unreadable) {
            insertExpiring(time);
        }
        insertExpiring("2020-01-31T08:00:00.123456+01:00");
        insertExpiring("2999-01-31T08:00:00Z");

        settle();

        assertThat(drain(SERVER)).containsExactly("2999-01-31T08:00:00Z");
        assertThat(failures())
                .hasSize(unreadable.size() + 1)
                .allSatisfy(letter -> assertThat(letter.reason())
                        .contains(
                                unreadable.contains(letter.message().body().asText())
                                        ? "is not a time"
                                        : "time to live"));
    }

    private void insertExpiring(String time) throws SQLException {
        platform.update(
                INSERT + ", headers, body_text) VALUES ('Client', 'Server', 'Talk', 'Note', ?, ?)",
                "{\"parley.expires-at\": \"" + time + "\"}",
                time);
    }

    @Test
    void aRowCannotHaveTwoBodies() {
        assertThatThrownBy(() -> platform.update(
                        INSERT + ", body_text, body) VALUES ('Client', 'Server', 'Talk', 'Note', 'text', ?)",
                        (Object) new byte[1]))
                .message()
                .containsIgnoringCase("outbox_has_body_or_body_text");
    }

    @Test
    void serversMoveEachRowOnceAndInOrder() {
        List<String> texts =
                IntStream.range(0, 1100).mapToObj(Integer::toString).toList();
        platform.commit(() -> {
            for (String text : texts) {
                insert("a", text);
            }
        });
        withSecondServer(second -> {
            Pending<Boolean> there = one.start(() -> {
                platform.transactionManager().commit();
                second.runHousekeeping();
                return true;
            });
            engine.runHousekeeping();
            there.result();
        });

        assertThat(drain(SERVER)).isEqualTo(texts);
        assertNothingIsLeftOnceIdle();
    }
}
