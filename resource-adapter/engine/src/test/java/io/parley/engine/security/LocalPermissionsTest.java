package io.parley.engine.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.Body;
import io.parley.BrokerAdmin;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.BrokerQueue;
import io.parley.Dialog;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.conformance.Proves;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.runner.Scripts;
import io.parley.engine.runner.remote.Transcript;
import io.parley.engine.testing.Derby;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** GRANT and DENY, once the host asks for its callers to be checked. */
class LocalPermissionsTest {
    private final TestDatabase database = Derby.inMemory();
    private final TestPlatform platform = new TestPlatform(database);
    private final Engine engine = Engine.start(EngineSettings.DEFAULT, platform.host());
    private final BrokerConnection broker = engine.createConnection();
    private volatile Caller caller = new Caller("ada", Set.of("clerks")::contains);

    @BeforeEach
    void define() {
        ddl("""
                CREATE USER shop WITHOUT LOGIN; CREATE USER worker WITHOUT LOGIN;
                CREATE CONTRACT C ([DEFAULT] SENT BY ANY);
                CREATE QUEUE Out; CREATE QUEUE Work;
                CREATE SERVICE Orders AUTHORIZATION shop ON QUEUE Out; CREATE SERVICE Stock ON QUEUE Work (C);""");
    }

    @AfterEach
    void close() {
        try (database;
                platform) {
            engine.close();
        }
    }

    @Test
    void unlessAskedForNothingIsChecked() {
        ddl("DENY RECEIVE ON Out TO public; DENY SEND ON SERVICE::Stock TO public");
        send(begin());
        assertThat(broker.queue("Work").peek(9)).hasSize(1);
    }

    @Test
    @Proves({"PRM-1", "PRM-3"})
    void beginningNeedsTheQueueTheContractAndTheTarget() {
        engine.checkPermissions(() -> caller);
        refused(this::begin, "'ada' lacks RECEIVE on queue 'Out'");
        ddl("GRANT RECEIVE ON Out TO clerks");
        refused(this::begin, "lacks REFERENCES on contract 'C'");
        ddl("GRANT REFERENCES ON CONTRACT::C TO Ada");
        refused(this::begin, "lacks SEND on service 'Stock'");
        ddl("GRANT SEND ON SERVICE::Stock TO shop");
        Dialog dialog = begin();
        send(dialog);

        ddl("DENY SEND ON SERVICE::Stock TO clerks");
        refused(() -> send(dialog), "lacks SEND");
        refused(() -> broker.send(List.of(dialog), Message.of(MessageTypes.DEFAULT)), "lacks SEND");
    }

    @Test
    @Proves({"PRM-2", "PRM-4", "PRM-8"})
    void allUseOfAQueueAndItsDialogsNeedsReceiveAndADenyWins() {
        Dialog dialog = begin();
        send(dialog);
        engine.checkPermissions(() -> caller);
        ddl(
                "GRANT CONTROL ON Work TO public; GRANT RECEIVE ON Out TO ada; DENY RECEIVE ON Work TO clerks; DENY CONTROL ON Out TO clerks");
        BrokerQueue work = broker.queue("Work");
        Stream.<ThrowingCallable>of(
                        () -> work.peek(1),
                        () -> platform.inTransaction(() -> work.receive(1)),
                        () -> platform.inTransaction(() -> work.lockNextGroup(Duration.ZERO)),
                        () -> send(dialog),
                        dialog::end,
                        () -> dialog.endWithError(1, "x"),
                        () -> dialog.setTimer(Duration.ofSeconds(1)),
                        () -> dialog.moveTo(UUID.randomUUID()),
                        () -> dialog.group().retained())
                .forEach(call -> refused(call, "lacks RECEIVE"));

        caller = Caller.user("ada");
        assertThat(platform.inTransaction(() -> work.receive(9))).hasSize(1);
        dialog.end();
    }

    @Test
    @Proves({"PRM-5", "PRM-6", "PRM-7"})
    void administrationNeedsControlOfTheBroker() {
        Dialog dialog = begin();
        engine.checkPermissions(() -> caller);
        BrokerAdmin admin = broker.admin();
        Stream.<ThrowingCallable>of(
                        () -> admin.execute("GRANT CONTROL TO ada"),
                        () -> admin.apply("CREATE QUEUE Mine"),
                        () -> admin.plan("CREATE QUEUE Mine"),
                        () -> admin.applyWithForce("CREATE QUEUE Mine"),
                        () -> Transcript.ofApply(engine.admin(), List.of(), Scripts.Mode.SAFE),
                        () -> Transcript.ofRun(engine.admin(), List.of()),
                        () -> admin.pause("Work"),
                        () -> admin.resume("Work"),
                        () -> admin.failures(1),
                        () -> admin.discard(UUID.randomUUID()),
                        dialog::endWithCleanup)
                .forEach(call -> refused(call, "lacks CONTROL"));

        ddl("GRANT CONTROL TO clerks");
        assertThat(admin.apply("CREATE QUEUE Mine")).hasSize(1);
        dialog.endWithCleanup();
    }

    @Test
    void aServiceProgramActsAsItsExecuteAsUserOrElseForTheOwner() throws InterruptedException {
        var program = new Replying();
        Dialog dialog = begin();
        ddl("GRANT CONTROL TO ada");
        engine.checkPermissions(
                () -> Thread.currentThread().getName().startsWith("parley") ? Caller.user("anonymous") : caller);
        engine.activate(ReaderSettings.of("Work"), Program.of(program));
        send(dialog);
        assertThat(program.outcomes.take()).isEqualTo("replied");

        ddl("ALTER QUEUE Work WITH ACTIVATION (EXECUTE AS 'worker')");
        send(dialog);
        assertThat(program.outcomes.take()).contains("'worker' lacks RECEIVE on queue 'Work'");
        ddl("GRANT RECEIVE ON Work TO worker");
        send(dialog);
        assertThat(program.outcomes.take()).isEqualTo("replied");
    }

    public static class Replying implements ServiceProgram {
        final BlockingQueue<String> outcomes = new LinkedBlockingQueue<>();

        @OnMessage
        public void reply(Dialog dialog) {
            Throwable refusal = catchThrowable(() -> send(dialog));
            outcomes.add(refusal == null ? "replied" : refusal.getMessage());
        }
    }

    private Dialog begin() {
        return broker.newDialog("Orders", "Stock").contract("C").begin();
    }

    private static void send(Dialog dialog) {
        dialog.send(MessageTypes.DEFAULT, Body.empty());
    }

    private void ddl(String script) {
        engine.scripts().execute(script);
    }

    private static void refused(ThrowingCallable call, String text) {
        assertThatThrownBy(call)
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(text)
                .hasMessageContaining("229");
    }
}
