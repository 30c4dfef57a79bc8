package io.parley.testing;

import io.parley.Body;
import io.parley.Dialog;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.script.source.ScriptSource;
import java.util.List;

/** What a first test does. The build runs it, and keeps the list of its classes to load ahead of need. */
final class Rehearsal {
    /** Answers and ends. */
    public static final class Echo {
        @OnMessage
        public void answer(String text, Dialog dialog) {
            dialog.send(MessageTypes.DEFAULT, Body.text(text));
            dialog.end();
        }
    }

    private Rehearsal() {}

    public static void main(String[] arguments) {
        String script = "CREATE MESSAGE TYPE M; CREATE CONTRACT C (M SENT BY ANY); CREATE QUEUE A; CREATE QUEUE B;"
                + " CREATE SERVICE A ON QUEUE A; CREATE SERVICE B ON QUEUE B ([DEFAULT], C);";
        try (var test = new TestEnvironment(new TestSetup(() -> List.of(ScriptSource.of("script", script))))) {
            Run run = test.run();
            run.register(ReaderSettings.of("B"), Program.of(new Echo()));
            run.engine().createConnection().newDialog("A", "B").begin().send(MessageTypes.DEFAULT, Body.text("hello"));
            run.deliver();
        }
    }
}
