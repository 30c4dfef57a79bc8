package io.parley.cli.shell;

import io.parley.BrokerException;
import io.parley.cli.output.Streams;
import io.parley.internal.ExactText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.regex.Pattern;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultParser;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Lines from a person, with editing, history and completion. */
public final class TerminalPrompt implements Prompt {
    private static final Pattern SECRET = Pattern.compile("(?i)PASSWORD|SECRET|PRIVATE\\s+KEY");

    private final Terminal terminal;
    private final LineReader reader;

    TerminalPrompt(Terminal terminal, Completion completion, Path history) {
        this.terminal = terminal;
        var words = new DefaultParser() {
            @Override
            public boolean isDelimiterChar(CharSequence line, int index) {
                return Character.isWhitespace(line.charAt(index)) || "(),;=".indexOf(line.charAt(index)) >= 0;
            }
        };
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(words.quoteChars(new char[0]).escapeChars(null))
                .completer(completion)
                .history(new DefaultHistory() {
                    @Override
                    public void add(Instant time, String line) {
                        if (!SECRET.matcher(line).find()) {
                            super.add(time, line);
                        }
                    }
                })
                .variable(LineReader.HISTORY_FILE, ownersOnly(history))
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .build();
        Thread shell = Thread.currentThread();
        terminal.handle(Terminal.Signal.INT, signal -> shell.interrupt());
    }

    public static TerminalPrompt open(Streams streams, Completion completion) {
        Path home = Path.of(streams.environment().getOrDefault("HOME", System.getProperty("user.home")));
        try {
            streams.report("Statements run at a semicolon or at GO. Type help for more, or exit to leave.");
            return new TerminalPrompt(
                    TerminalBuilder.builder().system(true).dumb(true).build(),
                    completion,
                    home.resolve(".parley_history"));
        } catch (IOException e) {
            throw new BrokerException("The terminal cannot be used: " + e.getMessage(), e);
        }
    }

    @Override
    public @Nullable String readLine(String prompt) {
        // A Ctrl-C that came too late for its statement is not meant for the next.
        Thread.interrupted();
        try {
            return ExactText.FROM_SYSTEM.require("The line", reader.readLine(prompt));
        } catch (UserInterruptException e) {
            return RESET;
        } catch (EndOfFileException e) {
            return null;
        }
    }

    @Override
    public int width() {
        int columns = terminal.getSize().getColumns();
        return columns > 0 ? columns : Integer.MAX_VALUE;
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The history holds the bodies of messages. */
    private static Path ownersOnly(Path history) {
        try {
            return Files.createFile(
                    history, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        } catch (IOException | UnsupportedOperationException e) {
            return history;
        }
    }
}
