package io.parley.engine.admin.watch;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Dialog;
import io.parley.ReceivedMessage;
import io.parley.engine.activation.Readers;
import io.parley.engine.conformance.Conformance;
import io.parley.engine.conformance.Probe;
import io.parley.engine.model.Trace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TraceTest extends Conformance {
    private static final String PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

    private Dialog converse() {
        Dialog dialog = send(begin(), "secret");
        Readers readers = activate(SERVER, new Probe());
        dialog.end();
        awaitIdle();
        readers.close();
        return dialog;
    }

    @Test
    void aRecordingGetsTheEventsThatItAsksFor(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("trace.jfr");
        Dialog dialog;
        try (var recording = new Recording()) {
            recording.enable("io.parley.Conversation");
            recording.start();
            dialog = converse();
            assertThat(Trace.CONVERSATION_GROUP.isOn()).isFalse();
            recording.dump(file);
        }

        assertThat(Trace.CONVERSATION.isOn()).isFalse();
        assertThat(RecordingFile.readAllEvents(file).stream()
                        .filter(event -> event.getEventType().getName().equals("io.parley.Conversation")
                                && event.getString("conversation")
                                        .equals(dialog.conversationId().toString()))
                        .map(event -> event.getString("subclass")))
                .contains(
                        "BEGIN DIALOG",
                        "SEND Message",
                        "Dialog Created",
                        "Received Sequenced Message",
                        "END CONVERSATION",
                        "Received END CONVERSATION",
                        "Terminate Dialog");
    }

    @Test
    void theLogCategoryGetsThemWithoutBodies() {
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger category = Logger.getLogger("io.parley.trace");
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord line) {
                lines.add(line.getLoggerName() + " " + line.getMessage());
            }

            @Override
            public void flush() {}

            @Override
            public void close() {}
        };
        category.addHandler(handler);
        category.setLevel(Level.FINE);
        try {
            converse();
            poison("MAX_ATTEMPTS = 1");
            activate(SERVER, Probe.failingOnBad());
            send(begin(), "bad");
            awaitIdle();
        } finally {
            category.setLevel(null);
            category.removeHandler(handler);
        }

        assertThat(String.join("\n", lines))
                .contains(
                        "trace.conversation SEND Message [Server]",
                        "message 0, Note",
                        "conversation_group Create",
                        "conversation_group Drop",
                        "message_classify Local",
                        "activation Start [ServerQueue]",
                        "activation Ended",
                        "queue_disabled Poison Message [ServerQueue]")
                .doesNotContain("secret");
    }

    @Test
    void traceContextGoesFromAMessageToWhatItsHandlerSendsAndNoFurther() {
        activate(SERVER, new Probe(message -> send(message.dialog(), "reply")));
        Dialog dialog = begin();
        Map<String, String> context = Map.of("traceparent", PARENT, "tracestate", "shop=1");
        dialog.sendAll(List.of(
                note("traced").withHeaders(context),
                note("plain"),
                note("malformed").withHeaders(Map.of("traceparent", "nonsense"))));
        awaitIdle();

        assertThat(take(CLIENT)).extracting(ReceivedMessage::headers).containsExactly(context, Map.of(), Map.of());
    }

    @Test
    void headersThatLeaveNoRoomGoWithoutTheContext() {
        Map<String, String> full = Map.of("long", "x".repeat(31_980));
        activate(
                SERVER, new Probe(message -> message.dialog().send(note("reply").withHeaders(full))));
        begin().send(note("traced").withHeaders(Map.of("traceparent", PARENT)));
        awaitIdle();

        assertThat(take(CLIENT).get(0).headers()).isEqualTo(full);
    }
}
