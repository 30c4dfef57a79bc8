package io.parley.engine.script.token;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.grammar.TSqlParser;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** A token, with its place. The text of a string or a quoted name is what the quotes hold. */
public final class Lexeme extends CommonToken {
    private static final long serialVersionUID = 1L;

    public final transient ScriptPosition at;

    /** The text in upper case if this is a bare word; otherwise empty. */
    public final String word;

    /** A sqlcmd variable in the text that has no value. */
    public final @Nullable String unsetVariable;

    private transient @Nullable Finding undecoded;

    Lexeme(int type, String text, ScriptPosition at, @Nullable String unsetVariable) {
        super(type, text);
        this.at = at;
        this.word = type == TSqlParser.WORD || type > TSqlParser.STRAY ? text.toUpperCase(Locale.ROOT) : "";
        this.unsetVariable = unsetVariable;
    }

    public Lexeme(int type, String text, ScriptPosition at) {
        this(type, text, at, null);
    }

    public boolean is(int expected) {
        return type == expected;
    }

    public boolean is(String expected) {
        return word.equals(expected);
    }

    public boolean isString() {
        return type == TSqlParser.TEXT || type == TSqlParser.UNICODE_TEXT;
    }

    public boolean endsBatch() {
        return type == TSqlParser.BATCH_END || type == Token.EOF;
    }

    /** The error for bytes in it or beside it that are no text. It counts unless the statement is skipped. */
    public @Nullable Finding undecoded() {
        return undecoded;
    }

    /** Returns this token, unless it has bytes that are no text. */
    public Lexeme intact() {
        if (undecoded != null) {
            throw new ScriptException(List.of(undecoded), null);
        }
        return this;
    }

    Lexeme withUndecoded(@Nullable Finding error) {
        undecoded = error;
        return this;
    }
}
