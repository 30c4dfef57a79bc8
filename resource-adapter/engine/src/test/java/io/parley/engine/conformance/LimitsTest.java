package io.parley.engine.conformance;

import static io.parley.engine.conformance.Conformance.SERVER;
import static io.parley.engine.conformance.Conformance.note;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.engine.Engine;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.Step;
import io.parley.engine.testing.TestPlatform;
import io.parley.engine.transport.link.LongFrame;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each limit, at it and past it, in a JVM with a small heap. The transaction that was refused so much still commits. */
@Timeout(300)
public class LimitsTest {
    /** What nested XML and JSON are bound to. */
    @XmlRootElement(name = "a")
    public static class Nest {
        public Nest a;
    }

    @Test
    void whatIsPastALimitIsRefusedInASmallHeap(@TempDir Path folder) throws Exception {
        String options = "-Xmx128m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:+ExitOnOutOfMemoryError";

        assertThat(Fork.run(folder, 0, options, LimitsTest.class)).contains("5 messages were accepted");
    }

    public static void main(String[] arguments) {
        try (var platform = new TestPlatform(Derby.inMemory());
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            BrokerConnection broker = engine.createConnection();
            broker.admin()
                    .execute(SharedDatabase.DEFINITIONS + "CREATE TOPIC News FROM SERVICE Client ON CONTRACT Talk");
            Dialog dialog =
                    broker.newDialog("Client", "Server").contract("Talk").begin();
            platform.commit(() -> {
                definitions(broker);
                names(broker, dialog, "x".repeat(300));
                names(broker, dialog, "x".repeat(10_000_000));
                namesAtTheirLimits(broker, dialog);
                headers(dialog);
                bodies(dialog);
                batches(broker, dialog);
                frames();
            });
            int accepted = platform.inTransaction(() -> broker.queue(SERVER).receive(Integer.MAX_VALUE))
                    .size();
            System.out.println(accepted + " messages were accepted");
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void definitions(BrokerConnection broker) {
        for (String kind : List.of("QUEUE", "MESSAGE TYPE")) {
            broker.admin().execute("CREATE " + kind + " " + "x".repeat(128));
            refused("128", () -> broker.admin().execute("CREATE " + kind + " " + "x".repeat(129)));
            refused("128", () -> broker.admin().execute("CREATE " + kind + " " + "x".repeat(1_000_000)));
        }
    }

    private static void names(BrokerConnection broker, Dialog dialog, String name) {
        refused("128", () -> broker.newDialog(name, "Server").begin());
        refused("256", () -> broker.newDialog("Client", name).begin());
        refused("128", () -> broker.newDialog("Client", "Server").contract(name).begin());
        refused("256", () -> broker.newDialog("Client", "Server").groupKey(name).begin());
        refused("128", () -> broker.channel(name, "Server", "Talk").send(note("a")));
        refused("256", () -> broker.channel("Client", name, "Talk").send(note("a")));
        refused("128", () -> broker.channel("Client", "Server", name).send(note("a")));
        refused("128", () -> broker.topic(name).publish(note("a")));
        refused("128", () -> broker.topic("News").subscribe(name, "Server"));
        refused("256", () -> broker.topic("News").subscribe("Reader", "Server", Map.of(name, "a")));
        refused("128", () -> broker.queue(name).receive(1));
        refused("128", () -> broker.admin().queueStatus(name));
        refused("128", () -> dialog.send(name, Body.empty()));
        refused("256", () -> dialog.send(note("a").withKey(name)));
        refused("256", () -> dialog.send(note("a").withDeduplicationId(name)));
        refused("256", () -> dialog.send("Note", Body.text("a").withContentType(name)));
    }

    private static void namesAtTheirLimits(BrokerConnection broker, Dialog dialog) {
        String longest = "\u20ac".repeat(256);
        Dialog far = broker.newDialog("Client", longest).groupKey(longest).begin();
        refused("3000", () -> far.endWithError(1, "x".repeat(3001)));
        far.endWithError(1, "x".repeat(3000));
        dialog.send(note("a").withKey(longest).withDeduplicationId(longest));
    }

    private static void headers(Dialog dialog) {
        int room = 32_000 - "{'h':''}".length();
        dialog.send(note("a").withHeader("h", "\u20ac".repeat(room)));
        refused("32000", () -> dialog.send(note("a").withHeader("h", "x".repeat(room + 1))));
        refused("32000", () -> dialog.send(note("a").withHeader("h", "\u0001".repeat(30_000_000))));
        String shared = "x".repeat(30_000);
        Map<String, String> many =
                IntStream.range(0, 100_000).boxed().collect(Collectors.toMap(i -> "h" + i, i -> shared));
        refused("32000", () -> dialog.send(note("a").withHeaders(many)));
    }

    private static void bodies(Dialog dialog) {
        refused("2147483647", () -> dialog.send("Note", Body.stream(LimitsTest::neverOpened, Integer.MAX_VALUE + 1L)));

        dialog.send("Document", Body.xml(nested(128)));
        assertThat(Body.xml(nested(128)).asXml(Nest.class).a).isNotNull();
        for (int depth : List.of(129, 1_000_000)) {
            refused("128", () -> dialog.send("Document", Body.xml(nested(depth))));
            refused("128", () -> Body.xml(nested(depth)).asXml(Nest.class));
        }
        dialog.send("Document", Body.xml(attributes(10_000)));
        refused("10,?000", () -> dialog.send("Document", Body.xml(attributes(10_001))));
        String brackets = "{\"text\":\"\\\\\\\"" + "[{".repeat(200) + "\\\\\"}";
        assertThat(Body.text(nestedJson(127, brackets)).asJson(Nest.class).a).isNotNull();
        refused("128", () -> Body.text(nestedJson(128, brackets)).asJson(Nest.class));
        refused("128", () -> Body.text(nestedJson(1_000_000, "1")).asJson(Nest.class));
    }

    private static void batches(BrokerConnection broker, Dialog dialog) {
        broker.topic("News").publishAll(nCopies(100_000, Message.of("Ping")));
        dialog.sendAll(List.of(note("a")));
        Message unread = Message.of("Note", Body.stream(LimitsTest::neverOpened, 1));
        for (int size : List.of(100_001, Integer.MAX_VALUE)) {
            refused("100000", () -> dialog.sendAll(nCopies(size, unread)));
            refused("100000", () -> broker.channel("Client", "Server", "Talk").sendAll(nCopies(size, unread)));
            refused("100000", () -> broker.topic("News").publishAll(nCopies(size, unread)));
            refused("100000", () -> broker.send(nCopies(size, dialog), unread));
            refused("100000", () -> new ReaderSettings(SERVER, 1, size, 1, 0));
            refused("100000", () -> new ReaderSettings(SERVER, 1, 1, size, 0));
        }
    }

    private static void frames() {
        Map.of(true, 2_097_152, false, 4096).forEach((loggedIn, limit) -> {
            LongFrame.announce(limit, loggedIn);
            for (int length : List.of(limit + 1, Integer.MAX_VALUE)) {
                assertThatThrownBy(() -> LongFrame.announce(length, loggedIn))
                        .hasMessageContaining("limit of " + limit + " bytes");
            }
        });
    }

    private static String nested(int depth) {
        return "<a>".repeat(depth) + "</a>".repeat(depth);
    }

    private static String nestedJson(int depth, String innermost) {
        return "{\"a\":".repeat(depth) + innermost + "}".repeat(depth);
    }

    private static String attributes(int count) {
        return IntStream.range(0, count).mapToObj(i -> " a" + i + "=''").collect(Collectors.joining("", "<a", "/>"));
    }

    private static InputStream neverOpened() {
        throw new AssertionError("The body was read before the refusal");
    }

    /** The refusal states the limit, and does not repeat what was too long. */
    private static void refused(String limit, Step call) {
        Throwable thrown = catchThrowable(call::run);
        if (!(thrown instanceof BrokerException)) {
            throw new AssertionError("A refusal was expected", thrown);
        }
        assertThat(thrown.getMessage().length()).as("length of the refusal").isLessThan(1000);
        assertThat(thrown.getMessage()).containsPattern(limit);
    }
}
