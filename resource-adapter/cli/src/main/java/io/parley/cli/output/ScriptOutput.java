package io.parley.cli.output;

import io.parley.BrokerException;
import io.parley.ResultTable;
import io.parley.engine.runner.session.Output;
import io.parley.engine.script.finding.Finding;
import java.io.PrintWriter;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** Writes what a script gives. Where a program reads standard output, only results go there. */
public final class ScriptOutput implements Output {
    private final Streams streams;
    private final Format format;
    private final IntSupplier room;
    private boolean first = true;
    private boolean printedToErr;

    public ScriptOutput(Streams streams, Format format, IntSupplier room) {
        this.streams = streams;
        this.format = format;
        this.room = room;
    }

    @Override
    public void result(ResultTable table) {
        if (!first && format != Format.JSON) {
            streams.out().println();
        }
        first = false;
        if (format == Format.TABLE) {
            new TextTable(table).write(streams.out(), room.getAsInt());
        } else {
            format.write(table, streams.out());
        }
        streams.flush();
    }

    @Override
    public void print(String text) {
        PrintWriter to = format == Format.TABLE ? streams.out() : streams.err();
        (text.isEmpty() ? Stream.of("") : text.lines())
                .forEach(line -> to.println(Cells.visible(line.replace("\t", "    "))));
        to.flush();
        printedToErr = format != Format.TABLE;
    }

    @Override
    public void notice(Finding finding) {
        streams.report(finding);
    }

    @Override
    public void confirm() {
        streams.flush();
        if (printedToErr && streams.err().checkError()) {
            throw new BrokerException("Standard error could not be written.");
        }
    }
}
