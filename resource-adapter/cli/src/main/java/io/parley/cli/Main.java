package io.parley.cli;

import io.parley.cli.output.Streams;
import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** The process around the command. */
public final class Main {
    // Held here, since the log manager forgets a logger that nobody refers to, and its settings with it.
    private static final Logger ENGINE_LOG = Logger.getLogger("io.parley");

    private Main() {}

    public static void main(String[] arguments) {
        var streams = new Streams(
                System.in, writer(FileDescriptor.out), writer(FileDescriptor.err), System.getenv(), onTerminal());
        System.getProperties().putIfAbsent("derby.stream.error.method", "java.io.OutputStream.nullOutputStream");
        showOnlyTheEnginesWarnings(streams.err());
        System.exit(Parley.execute(streams, arguments));
    }

    /** Java 22 to 24 give a console for a pipe too, and have a method to tell the difference. */
    private static boolean onTerminal() {
        return Stream.ofNullable(System.console()).anyMatch(console -> {
            try {
                return (Boolean) Console.class.getMethod("isTerminal").invoke(console);
            } catch (ReflectiveOperationException e) {
                return true;
            }
        });
    }

    /** Not through System.out, which hides a failed write. A RECEIVE whose result is lost must not commit. */
    private static PrintWriter writer(FileDescriptor descriptor) {
        return new PrintWriter(
                new FileOutputStream(descriptor), descriptor == FileDescriptor.err, StandardCharsets.UTF_8);
    }

    private static void showOnlyTheEnginesWarnings(PrintWriter err) {
        LogManager.getLogManager().reset();
        ENGINE_LOG.setLevel(Level.WARNING);
        ENGINE_LOG.addHandler(new Handler() {
            @Override
            public void publish(LogRecord record) {
                err.println(record.getMessage());
            }

            @Override
            public void flush() {
                err.flush();
            }

            @Override
            public void close() {
                flush();
            }
        });
    }
}
