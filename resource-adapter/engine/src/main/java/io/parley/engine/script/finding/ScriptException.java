package io.parley.engine.script.finding;

import io.parley.BrokerException;
import io.parley.internal.ExactText;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A script is wrong, or one of its statements failed. The message has a line {@code file:line:column: …} for each. */
public final class ScriptException extends BrokerException {
    private static final long serialVersionUID = 1L;
    private static final int MOST_SHOWN = 20;

    private final transient List<Finding> errors;

    /** The error number is that of the first error. */
    public ScriptException(List<Finding> errors, @Nullable Throwable cause) {
        super(errors.get(0).number(), describe(errors), cause);
        this.errors = List.copyOf(errors);
    }

    public ScriptException(ScriptPosition at, int number, String message) {
        this(List.of(new Finding(Finding.Kind.ERROR, at, number, message)), null);
    }

    /** Throws if any of the findings is an error. */
    public static void throwIfAny(List<Finding> findings) {
        List<Finding> errors = findings.stream().filter(Finding::isError).toList();
        if (!errors.isEmpty()) {
            throw new ScriptException(errors, null);
        }
    }

    public List<Finding> errors() {
        return errors;
    }

    private static String describe(List<Finding> errors) {
        if (errors.size() == 1) {
            return errors.get(0).withoutNumber();
        }
        return errors.stream().limit(MOST_SHOWN).map(error -> error + "\n").collect(Collectors.joining())
                + errors.size() + " errors in all.";
    }

    /** Returns the text, unless the rule refuses it. */
    public static String requireExact(ExactText rule, String what, String text, ScriptPosition at) {
        rule.fault(text).ifPresent(fault -> {
            throw new ScriptException(at, 0, what + " " + fault);
        });
        return text;
    }
}
