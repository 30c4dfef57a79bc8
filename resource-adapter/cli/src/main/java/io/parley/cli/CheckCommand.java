package io.parley.cli;

import io.parley.ResultTable;
import io.parley.cli.output.Cells;
import io.parley.cli.output.Format;
import io.parley.cli.output.JsonOutput;
import io.parley.engine.runner.apply.ScriptCheck;
import io.parley.engine.script.ScriptReader;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description =
                "Reads scripts with no database, and says what they create, what is skipped and what is left to do.")
final class CheckCommand extends Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Scripts, or folders of .sql files.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private final ScriptOptions options = new ScriptOptions();

    @Override
    public Integer call() {
        List<Finding> findings = new ArrayList<>();
        ScriptCheck check = ScriptCheck.of(ScriptReader.read(
                ScriptFiles.read(paths, options.encoding(), streams(), findings::add), options.variables(streams())));
        findings.addAll(check.findings());
        var created = new ResultTable(
                List.of("kind", "name", "file", "line"),
                check.created().stream()
                        .map(each -> Arrays.<@Nullable Object>asList(
                                each.name().kind().words(),
                                each.name().name(),
                                each.at().file(),
                                each.at().line()))
                        .toList());
        if (format() == Format.JSON) {
            JsonOutput.printObject(streams().out(), json -> {
                json.write("created", JsonOutput.rows(created));
                JsonOutput.writeFindings(
                        json, "skipped", findings, "reason", Finding.Kind.SKIPPED, Finding.Kind.LEFT_OUT);
                JsonOutput.writeFindings(json, "todo", findings, "message", Finding.Kind.ADVICE);
                JsonOutput.writeFindings(json, "warnings", findings, "message", Finding.Kind.WARNING);
                JsonOutput.writeFindings(json, "errors", findings, "message", Finding.Kind.ERROR);
            });
        } else {
            print(created);
            for (Finding.Kind kind : List.of(Finding.Kind.SKIPPED, Finding.Kind.ADVICE)) {
                findings.stream().filter(finding -> finding.kind() == kind).forEach(this::note);
            }
        }
        findings.stream()
                .filter(finding -> finding.kind() == Finding.Kind.WARNING || finding.kind() == Finding.Kind.LEFT_OUT)
                .forEach(streams()::report);
        streams().flush();
        ScriptException.throwIfAny(findings);
        return 0;
    }

    private void note(Finding finding) {
        if (format() == Format.TABLE) {
            streams().out().println(Cells.visible(finding.toString()));
        } else {
            streams().report(finding);
        }
    }
}
