package io.parley.engine.runner.ddl;

import io.parley.BrokerException;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.statement.CertificateBackups;
import io.parley.engine.script.statement.Ddl;
import io.parley.engine.script.statement.Expression;
import io.parley.engine.script.statement.KeyStep;
import io.parley.engine.script.statement.Script;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** What one statement of a script knows of the world. */
public record StatementContext(
        Script script,
        ScriptPosition at,
        Instant now,
        boolean lenient,
        Evaluator evaluator,
        Consumer<Finding> findings,
        CertificateBackups backups,
        List<KeyStep> keySteps)
        implements Ddl.Context {
    public static final int NO_SUCH_FILE = 15208;

    public StatementContext(
            Script script,
            ScriptPosition at,
            Instant now,
            boolean lenient,
            Evaluator evaluator,
            Consumer<Finding> findings) {
        this(script, at, now, lenient, evaluator, findings, new CertificateBackups(), new ArrayList<>());
    }

    @Override
    public Path output(String path) {
        return script.source()
                .beside(path)
                .orElseThrow(
                        () -> new BrokerException(
                                NO_SUCH_FILE,
                                "Only a script that the parley command runs can write files; here, use SELECT CERTENCODED(CERT_ID('name'))."));
    }

    @Override
    public boolean canWrite(String path) {
        return script.source()
                .beside(path)
                .map(file -> file.toAbsolutePath().getParent())
                .filter(Files::isDirectory)
                .isPresent();
    }

    @Override
    public String text(Expression expression) {
        return evaluator.value(expression).text();
    }

    @Override
    public byte[] file(String path) {
        // A path on the machine that the script was written for still names a file that was copied beside it.
        String last = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return script.namedFiles()
                .find(path)
                .or(() -> script.namedFiles().find(last))
                .orElseThrow(() -> new BrokerException(
                        NO_SUCH_FILE,
                        "The file '" + path + "' is not there; put it beside the script, or write FROM BINARY."))
                .content();
    }

    @Override
    public void warn(String message) {
        findings.accept(Finding.of(Finding.Kind.WARNING, at, message));
    }
}
