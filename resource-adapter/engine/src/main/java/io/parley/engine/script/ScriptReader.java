package io.parley.engine.script;

import io.parley.engine.script.batch.BatchReader;
import io.parley.engine.script.batch.MemoryLimit;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.token.Scanner;
import io.parley.engine.script.token.Sqlcmd;
import io.parley.engine.script.token.Tokens;
import io.parley.engine.script.token.UnclosedTextException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads scripts. It throws nothing: what is wrong with one is among its findings or its statements. */
public final class ScriptReader {
    private record Read(Script script, Set<String> included, boolean tooLong) {}

    private ScriptReader() {}

    /** The words that the grammar knows, in upper case. */
    public static Set<String> keywords() {
        return Scanner.KEYWORDS.keySet();
    }

    /** Reads one script. The variables keep what it sets. */
    public static Script read(ScriptSource source, SqlcmdVariables variables) {
        return read(
                        source,
                        List.of(),
                        variables,
                        new MemoryLimit(Runtime.getRuntime().maxMemory()))
                .script;
    }

    /** Reads scripts in order, up to an {@code :exit}. One that another includes by {@code :r} is read in that place only. */
    public static List<Script> read(List<ScriptSource> sources, SqlcmdVariables variables) {
        return read(sources, sources, variables);
    }

    /** The same, with the files that they may name if they are not files themselves. */
    public static List<Script> read(
            List<ScriptSource> sources, List<ScriptSource> companions, SqlcmdVariables variables) {
        return read(sources, companions, variables, Runtime.getRuntime().maxMemory());
    }

    static List<Script> read(
            List<ScriptSource> sources, List<ScriptSource> companions, SqlcmdVariables variables, long heap) {
        List<Read> all = readEach(sources, companions, variables.copy(), heap);
        Set<String> included = all.stream()
                .filter(read -> !read.included.contains(read.script.source().identity()))
                .flatMap(read -> read.included.stream())
                .collect(Collectors.toSet());
        List<ScriptSource> outermost = sources.stream()
                .filter(source -> !included.contains(source.identity()))
                .toList();
        if (outermost.size() < sources.size() && !outermost.isEmpty() && !all.get(0).tooLong) {
            all.clear();
            all = readEach(outermost, companions, variables.copy(), heap);
        }
        List<Script> scripts = new ArrayList<>();
        for (Read read : all) {
            scripts.add(read.script);
            if (read.script.exit() == Script.Exit.AT_ITS_END) {
                break;
            }
        }
        return scripts;
    }

    /** If they do not fit in the heap together, this gives only the one with that error. */
    private static List<Read> readEach(
            List<ScriptSource> sources, List<ScriptSource> companions, SqlcmdVariables variables, long heap) {
        var memory = new MemoryLimit(heap);
        List<Read> all = new ArrayList<>();
        for (ScriptSource source : sources) {
            Read read = read(source, companions, variables, memory);
            if (read.tooLong) {
                return List.of(read);
            }
            all.add(read);
        }
        return all;
    }

    private static Read read(
            ScriptSource source, List<ScriptSource> companions, SqlcmdVariables variables, MemoryLimit memory) {
        List<Finding> findings = new ArrayList<>();
        Consumer<Finding> report = finding -> {
            memory.addFinding(finding.at());
            findings.add(finding);
        };
        List<Script.Batch> batches = new ArrayList<>();
        Set<String> included = Set.of();
        String checksum = "";
        boolean unfinished = false;
        Script.Exit exit = Script.Exit.NEVER;
        try {
            memory.addText(source.size(), ScriptPosition.startOf(source.name()));
            var sqlcmd = new Sqlcmd(source, companions, variables, report);
            included = sqlcmd.included();
            var tokens = new Tokens(sqlcmd);
            unfinished = new BatchReader(tokens, memory, report).readInto(batches);
            checksum = tokens.checksum();
            exit = sqlcmd.exit();
        } catch (UnclosedTextException e) {
            findings.add(Finding.error(e.at, e));
            unfinished = true;
        } catch (ScriptException e) {
            if (memory.isExceeded()) {
                batches.clear();
                findings.clear();
            }
            findings.addAll(e.errors());
        }
        return new Read(
                new Script(
                        source,
                        batches,
                        findings,
                        checksum,
                        unfinished,
                        exit,
                        path -> source.resolve(path, companions)),
                included,
                memory.isExceeded());
    }
}
