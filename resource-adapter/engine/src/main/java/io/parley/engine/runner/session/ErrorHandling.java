package io.parley.engine.runner.session;

import io.parley.BrokerException;
import io.parley.engine.runner.query.Evaluator;
import io.parley.engine.runner.query.UncatchableException;
import io.parley.engine.runner.query.Value;
import io.parley.engine.runner.query.Variables;
import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import io.parley.engine.script.statement.DataType;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** TRY and CATCH, THROW and RAISERROR. */
final class ErrorHandling {
    private static final int USERS_OWN = 50_000;

    private static final Pattern PLACEHOLDER = Pattern.compile("%%|%[-+ #\\d.]{0,9}(?:I64|[hl])?[diousxX]");

    private final Evaluator evaluator;
    private final Variables variables;
    private final Output output;
    private @Nullable ScriptException caught;

    ErrorHandling(Evaluator evaluator, Variables variables, Output output) {
        this.evaluator = evaluator;
        this.variables = variables;
        this.output = output;
    }

    void attempt(Runnable body, Runnable handler) {
        try {
            body.run();
        } catch (ScriptException e) {
            if (e.getCause() instanceof UncatchableException) {
                throw e;
            }
            ScriptException outer = caught;
            show(e);
            variables.setSession("@@ERROR", e.errorNumber());
            try {
                handler.run();
            } finally {
                show(outer);
            }
        }
    }

    void raise(Command command) {
        List<Value> values = (command instanceof Control.Throw thrown
                        ? thrown.arguments()
                        : ((Control.RaiseError) command).arguments())
                .stream().map(evaluator::value).toList();
        if (values.isEmpty()) {
            throw caught != null
                    ? caught
                    : new UncatchableException(10704, "THROW without arguments belongs in a CATCH block.");
        }
        if (command instanceof Control.Throw) {
            throw new BrokerException(
                    (int) values.get(0).as(DataType.Kind.INT).number(),
                    values.get(1).printed());
        }
        Iterator<Value> arguments = values.stream().skip(3).iterator();
        String message = PLACEHOLDER
                .matcher(values.get(0).printed())
                .replaceAll(place -> Matcher.quoteReplacement(
                        place.group().equals("%%")
                                ? "%"
                                : arguments.hasNext() ? arguments.next().printed() : "(null)"));
        if (values.get(1).number() > Control.RaiseError.HIGHEST_NOTICE) {
            throw new BrokerException(USERS_OWN, message);
        }
        output.print(message);
    }

    private void show(@Nullable ScriptException failure) {
        caught = failure;
        Finding error = failure == null ? null : failure.errors().get(0);
        variables.setSession("ERROR_NUMBER", error == null ? null : error.number());
        variables.setSession("ERROR_MESSAGE", error == null ? null : error.message());
        variables.setSession("ERROR_LINE", error == null ? null : error.at().line());
        variables.setSession("ERROR_SEVERITY", error == null ? null : 16);
        variables.setSession("ERROR_STATE", error == null ? null : 1);
    }
}
