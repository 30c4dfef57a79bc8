package io.parley.engine.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.ResultTable;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.TestDatabase;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The SQL views, through a plain connection, against the shell's. */
public class ViewsTest extends Conformance {
    private static final List<String> WITH_ROWS = List.of(
            "databases",
            "service_queues",
            "services",
            "service_queue_usages",
            "service_contracts",
            "service_contract_usages",
            "service_contract_message_usages",
            "service_message_types",
            "message_type_xml_schema_collection_usages",
            "conversation_priorities",
            "routes",
            "remote_service_bindings",
            "service_broker_endpoints",
            "conversation_endpoints",
            "conversation_groups",
            "queue_messages",
            "transmission_queue",
            "dead_letters",
            "schedules",
            "topics",
            "subscriptions",
            "scheduled_messages",
            "dm_broker_activated_tasks",
            "dm_broker_queue_monitors");

    /** It is a hash, which SQL cannot work out. */
    private static final Set<String> ONLY_IN_THE_SHELL = Set.of("schema_id");

    @Test
    void eachShowsWhatTheShellsViewOfThatNameDoes() throws Exception {
        ddl("""
                CREATE USER Ann WITHOUT LOGIN;
                CREATE XML SCHEMA COLLECTION Shapes AS '<xs:schema xmlns:xs="http://www.w3.org/2001/XMLSchema"><xs:element name="a"/></xs:schema>';
                CREATE MESSAGE TYPE Shape AUTHORIZATION ann VALIDATION = VALID_XML WITH SCHEMA COLLECTION shapes;
                CREATE QUEUE sales.Kept WITH RETENTION = ON, ACTIVATION (PROCEDURE_NAME = p, MAX_QUEUE_READERS = 2, MAX_RATE = 3 PER HOUR, EXECUTE AS 'Ann');
                CREATE SERVICE Keeper ON QUEUE SALES.kept (Talk);
                CREATE BROKER PRIORITY Urgent FOR CONVERSATION SET (CONTRACT_NAME = Talk, LOCAL_SERVICE_NAME = Keeper, PRIORITY_LEVEL = 9);
                CREATE SCHEDULE Yearly CRON '0 0 1 7 *' TIME ZONE 'Asia/Tokyo' FROM SERVICE Client TO SERVICE 'Keeper';
                CREATE SCHEDULE Idle CRON '0 0 * * *' FROM SERVICE Client TO SERVICE 'Keeper' WITH STATUS = OFF, MISSED = EACH;
                CREATE ROUTE Far WITH SERVICE_NAME = 'Far', LIFETIME = 17000000, ADDRESS = 'TCP://127.0.0.1:4022';
                CREATE REMOTE SERVICE BINDING Bound TO SERVICE 'Far' WITH USER = Ann;
                CREATE ENDPOINT Door STATE = STOPPED AS TCP (LISTENER_PORT = 4022, LISTENER_IP = ('127.0.0.1')) FOR SERVICE_BROKER;
                """);
        Dialog kept =
                send(broker().newDialog("Client", "Keeper").contract("Talk").begin(), "retained");
        send(take("sales.Kept").get(0).dialog(), "reply");
        kept.setTimer(Duration.ofDays(200));
        kept.send(note("héllo").withHeaders(Map.of("a", "b")));
        kept.send("Ping", Body.empty());
        for (String service : List.of("Keeper", "Nowhere")) {
            Dialog keyed = broker().newDialog("Client", service)
                    .contract("Talk")
                    .groupKey("order 7")
                    .begin();
            keyed.send(note("due").withKey("k").withHeader("a", "b").withDelay(Duration.ofDays(200)));
            keyed.send(note("never").withDelay(ChronoUnit.FOREVER.getDuration()));
        }
        send(broker().newDialog("Client", "Nowhere").contract("Talk").begin(), "held")
                .end();
        target(send(begin(), "unread")).end();
        target(send(begin(), "refused")).endWithError(1, "no");
        begin();
        broker().channel("Client", "Keeper", "Talk")
                .schedule(
                        "later", note("named").withKey("k").withHeader("a", "b").withDelay(Duration.ofDays(200)));
        ddl("CREATE TOPIC Ledger FROM SERVICE Client ON CONTRACT Talk WITH RETENTION = 2 DAYS");
        broker().topic("Ledger").publishAll(List.of(note("old"), note("older")));
        ddl("CREATE SUBSCRIPTION Late ON TOPIC ledger TO SERVICE 'Keeper' START FROM EARLIEST;"
                + "CREATE SUBSCRIPTION Live ON TOPIC Ledger TO SERVICE 'Nowhere'");
        broker().topic("Ledger").publish(note("deferred").withKey("k"));
        Gate gate = newGate();
        Dialog slow = send(begin(), "slow");
        activate(SERVER, new Probe(message -> gate.pass()));
        eventually(() -> assertThat(gate.waiting()).isOne());
        engine.monitor().report();
        assertThat(sql(database, "dm_broker_activated_tasks"))
                .anyMatch(row -> row.get("procedure_name").equals(Probe.class.getName()));

        for (String view : WITH_ROWS) {
            // The reader's open transaction is in Derby's views and not in the shell's.
            if (view.equals("conversation_endpoints")) {
                eventually(() -> assertSame("dm_broker_activated_tasks"));
                gate.open();
                awaitIdle();
            } else if (view.equals("dm_broker_activated_tasks")) {
                continue;
            }
            assertSame(view);
        }
        assertThat(sql(database, "conversation_endpoints").stream().map(row -> row.get("state")))
                .contains("SO", "CO", "DI", "DO", "ER", "CD");
        assertThat(slow.state()).isEqualTo(DialogState.CONVERSING);
    }

    private void assertSame(String view) throws SQLException {
        engine.monitor().report();
        List<Map<String, String>> expected = shell(admin(), view);
        if (kind == DatabaseKind.MYSQL || kind == DatabaseKind.DERBY) {
            expected.forEach(row -> row.replace("message_id", null));
        }
        assertThat(sql(database, view)).as(view).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void sqlGivesTheStateOfEverySideThatThereCanBe() throws Exception {
        begin();

        assertEveryState(null);
        database.execute("INSERT INTO parley.side_signal (handle, kind) SELECT handle, 'ENDED' FROM parley.side");
        for (Signal signal : Signal.values()) {
            database.execute("UPDATE parley.side_signal SET kind = '" + signal + "'");
            assertEveryState(signal);
        }
    }

    private void assertEveryState(Signal signal) throws SQLException {
        for (DialogState left : DialogState.values()) {
            for (boolean expired : List.of(false, true)) {
                long expiry =
                        Instant.now().plus(Duration.ofDays(expired ? -1 : 1)).toEpochMilli();
                database.execute("UPDATE parley.side SET state = '" + left + "', expires_at = " + expiry);
                DialogState state = StoredSide.state(left, signal, expired);

                assertThat(sql(database, "conversation_endpoints").get(0))
                        .as("%s, signal %s, expired %s", left, signal, expired)
                        .containsEntry("state", state.code())
                        .containsEntry("state_desc", state.name());
            }
        }
    }

    @Test
    void theShellGoesByTheBrokersClock() {
        ddl(
                "DECLARE @h UNIQUEIDENTIFIER; BEGIN DIALOG @h FROM SERVICE Client TO SERVICE 'Server' ON CONTRACT Talk WITH LIFETIME = 600");
        assertThat(shell(admin(), "conversation_endpoints").get(0)).containsEntry("state", "SO");

        engine.clock().advance(Duration.ofMinutes(11));

        assertThat(shell(admin(), "conversation_endpoints").get(0)).containsEntry("state", "ER");
    }

    @Test
    void aLongBodyIsWholeOnPostgresqlAndLeftOutElsewhere() throws Exception {
        begin().send("Note", Body.bytes(new byte[700_000]));

        assertThat(sql(database, "queue_messages").get(0))
                .containsEntry("body_length", "700000")
                .containsEntry("message_body", kind == DatabaseKind.POSTGRESQL ? "00".repeat(700_000) : null);
    }

    @Test
    void theServersOfAClusterAppearWhileTheyRun() throws Exception {
        assumeTrue(kind == DatabaseKind.POSTGRESQL);
        Gate gate = newGate();
        try (Engine second =
                Engine.start(EngineSettings.DEFAULT.withPollInterval(Duration.ofMillis(50)), platform.host())) {
            second.activate(new ReaderSettings(SERVER, 1, 1, 1, 0), Program.of(new Probe(message -> gate.pass())));
            send(begin(), "slow");
            try {
                eventually(() -> assertThat(admin().execute(
                                        "SELECT q.name, m.state FROM sys.dm_broker_queue_monitors m JOIN sys.service_queues q ON q.object_id = m.queue_id")
                                .get(0)
                                .rows())
                        .contains(List.of(SERVER, "RECEIVES_OCCURRING")));
                assertThat(admin().queueStatus(SERVER).readers()).isZero();
                assertThat(engine.monitor().overviewNow().queues().get(1).readers())
                        .isOne();
            } finally {
                gate.open();
            }
        }

        assertThat(sql(database, "dm_broker_queue_monitors")).isEmpty();
        assertThat(shell(admin(), "dm_broker_activated_tasks")).isEmpty();
    }

    public static List<Map<String, String>> shell(BrokerAdmin admin, String view) {
        ResultTable table = admin.execute("SELECT * FROM sys." + view).get(0);
        return table.rows().stream()
                .map(cells -> {
                    Map<String, String> row = new TreeMap<>();
                    IntStream.range(0, cells.size())
                            .forEach(i -> row.put(table.columns().get(i), text(cells.get(i))));
                    row.keySet().removeAll(ONLY_IN_THE_SHELL);
                    return row;
                })
                .toList();
    }

    public static List<Map<String, String>> sql(TestDatabase database, String view) throws SQLException {
        List<Map<String, String>> all = new ArrayList<>();
        try (Connection connection = database.connect();
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery(database.kind().sql("SELECT * FROM parley." + view)
                                + (database.kind() == DatabaseKind.DERBY ? " WITH UR" : ""))) {
            while (rows.next()) {
                Map<String, String> row = new TreeMap<>();
                for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
                    Object cell = rows.getObject(i);
                    cell = cell instanceof Timestamp || cell instanceof LocalDateTime
                            ? rows.getTimestamp(i, Calendar.getInstance(TimeZone.getTimeZone("UTC")))
                                    .toInstant()
                            : cell instanceof Blob blob ? blob.getBytes(1, (int) blob.length()) : cell;
                    row.put(rows.getMetaData().getColumnLabel(i).toLowerCase(Locale.ROOT), text(cell));
                }
                all.add(row);
            }
        }
        return all;
    }

    private static String text(Object cell) {
        if (cell instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        String text = cell == null ? null : cell instanceof Boolean flag ? (flag ? "1" : "0") : cell.toString();
        return text != null && text.matches("\\p{XDigit}{8}-[-\\p{XDigit}]{27}")
                ? text.replace("-", "").toLowerCase(Locale.ROOT)
                : text;
    }
}
