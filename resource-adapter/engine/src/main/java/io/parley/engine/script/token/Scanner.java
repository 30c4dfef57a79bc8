package io.parley.engine.script.token;

import io.parley.engine.script.finding.Finding;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.finding.ScriptPosition;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.source.ScriptSource;
import io.parley.internal.ExactText;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Cuts one text into tokens. It reads what a web page has made of quotes, spaces and dashes, where that is plain. */
public final class Scanner {
    static final Pattern SQLCMD_VARIABLE = Pattern.compile("\\$\\(([\\w.-]{1,128})\\)");

    private static final Pattern GO =
            Pattern.compile("(?i)GO(?:\\h++(\\d{1,9}|\\$\\([\\w.-]+\\)))?[\\h;]*+(?=[\\r\\n\u001A\u2013\u2014"
                    + ScriptSource.UNDECODED + "]|--|/\\*|\\z)");
    /** The commands that sqlcmd also takes without their colon. */
    private static final Pattern WITHOUT_COLON =
            Pattern.compile("(?i)EXIT\\h*+\\(|(?:EXIT|QUIT|RESET)[\\h;]*+(?=[\\r\\n]|--|\\z)");

    private static final Pattern NUMBER = Pattern.compile("0[xX]\\p{XDigit}*+|\\.?\\d[\\d.]*+");
    private static final Pattern COMPARISON = Pattern.compile("<>|[<>!]=|![<>]|[<>]");
    private static final Pattern DASH_AS_MINUS = Pattern.compile(".\\h*+[\\d@(]");
    private static final String CURLY_SINGLE = "\u2018\u2019\u2032";
    private static final String CURLY_DOUBLE = "\u201C\u201D\u2033";
    private static final String PUNCTUATION = "(),.:;=+-*/%";
    private static final int[] PUNCTUATION_TYPES = {
        TSqlParser.OPENING, TSqlParser.CLOSING, TSqlParser.COMMA, TSqlParser.DOT, TSqlParser.COLON,
                TSqlParser.SEMICOLON,
        TSqlParser.EQUALS, TSqlParser.PLUS, TSqlParser.MINUS, TSqlParser.STAR, TSqlParser.SLASH, TSqlParser.PERCENT
    };
    public static final Map<String, Integer> KEYWORDS = IntStream.rangeClosed(
                    TSqlParser.STRAY + 1, TSqlParser.VOCABULARY.getMaxTokenType())
            .boxed()
            .collect(Collectors.toUnmodifiableMap(TSqlParser.VOCABULARY::getSymbolicName, type -> type));

    private final TextCursor in;
    private final Consumer<Finding> findings;
    private final Set<String> warned = new HashSet<>();
    private int lastTokenLine;
    private boolean afterSemicolon;
    private final String undecodedAdvice;
    private @Nullable Finding undecoded;

    Scanner(ScriptSource source, Consumer<Finding> findings) {
        this.in = new TextCursor(source.name(), source.text(), source.firstLine());
        this.undecodedAdvice = source.undecodedAdvice();
        this.findings = findings;
    }

    /**
     * Bytes that are no text may have been a letter, a blank, a quote or the dash of a comment. So they part tokens, and
     * count against the one before them on their line, and against a word after them.
     */
    Lexeme next() {
        skipBlanks();
        Finding before = undecoded;
        undecoded = null;
        Lexeme token = in.atEnd() ? new Lexeme(Token.EOF, "", in.position()) : token(in.position());
        if (before != null
                && (before.at().line() != lastTokenLine
                        || (before.at().line() == token.at.line() && !token.word.isEmpty()))) {
            undecoded = before;
        }
        lastTokenLine = in.line();
        afterSemicolon = token.is(TSqlParser.SEMICOLON);
        while (in.peek(0) == ' ' || in.peek(0) == '\t') {
            in.next();
        }
        noteIfUndecoded();
        token.withUndecoded(undecoded);
        undecoded = null;
        return token;
    }

    private void noteIfUndecoded() {
        if (undecoded == null && in.peek(0) == ScriptSource.UNDECODED && !Character.isHighSurrogate(in.peek(-1))) {
            undecoded = Finding.of(Finding.Kind.ERROR, in.position(), undecodedAdvice);
        }
    }

    /** A sqlcmd command, up to the end of its line or its comment. */
    private String directive() {
        var line = new StringBuilder();
        boolean quoted = false;
        while (!in.atEnd()
                && in.peek(0) != '\r'
                && in.peek(0) != '\n'
                && (quoted || !(in.sees("--") && isBlank(in.peek(-1))))) {
            noteIfUndecoded();
            quoted ^= in.peek(0) == '"';
            line.append(in.next());
        }
        return line.toString();
    }

    private Lexeme token(ScriptPosition at) {
        char first = in.peek(0);
        boolean startsLine = in.line() != lastTokenLine;
        if (startsLine && ((first == ':' && Character.isLetter(in.peek(1))) || in.sees("!!"))) {
            return new Lexeme(TSqlParser.DIRECTIVE, directive(), at);
        }
        if (startsLine && "EeQqRr".indexOf(first) >= 0 && in.match(WITHOUT_COLON) != null) {
            return new Lexeme(TSqlParser.DIRECTIVE, ":" + directive(), at);
        }
        Matcher go = (startsLine || afterSemicolon) && (first == 'G' || first == 'g') ? in.match(GO) : null;
        if (go != null) {
            in.take(go.group().length());
            return new Lexeme(TSqlParser.BATCH_END, Objects.requireNonNullElse(go.group(1), "1"), at);
        }
        if ((first == 'N' || first == 'n') && opensString(in.peek(1))) {
            in.next();
            return quoted(TSqlParser.UNICODE_TEXT, at);
        }
        if (opensString(first)) {
            return quoted(TSqlParser.TEXT, at);
        }
        if (first == '[' || first == '"' || CURLY_DOUBLE.indexOf(first) >= 0) {
            return quoted(TSqlParser.QUOTED_NAME, at);
        }
        Matcher number = first == '.' || Character.isDigit(first) ? in.match(NUMBER) : null;
        if (number != null) {
            String digits = in.take(number.group().length());
            int type = digits.contains(".") ? TSqlParser.DECIMAL_NUMBER : TSqlParser.WHOLE_NUMBER;
            return new Lexeme(digits.regionMatches(true, 0, "0x", 0, 2) ? TSqlParser.BYTES : type, digits, at);
        }
        return isWordPart(first) ? word(at) : symbol(first, at);
    }

    private Lexeme word(ScriptPosition at) {
        var text = new StringBuilder();
        while (isWordPart(in.peek(0))) {
            Matcher variable = in.peek(0) == '$' ? in.match(SQLCMD_VARIABLE) : null;
            text.append(in.take(variable == null ? 1 : variable.group().length()));
        }
        String word = text.toString();
        int type = word.startsWith("@")
                ? TSqlParser.VARIABLE
                : KEYWORDS.getOrDefault(word.toUpperCase(Locale.ROOT), TSqlParser.WORD);
        return new Lexeme(type, word, at);
    }

    private Lexeme symbol(char first, ScriptPosition at) {
        if (in.sees("::")) {
            return new Lexeme(TSqlParser.COLONS, in.take(2), at);
        }
        int punctuation = PUNCTUATION.indexOf(first);
        if (punctuation >= 0) {
            return new Lexeme(PUNCTUATION_TYPES[punctuation], in.take(1), at);
        }
        Matcher comparison = in.match(COMPARISON);
        if (comparison != null) {
            return new Lexeme(TSqlParser.COMPARISON, in.take(comparison.group().length()), at);
        }
        if (Character.isISOControl(first)) {
            throw new ScriptException(
                    at,
                    0,
                    String.format(
                            Locale.ROOT,
                            "The file holds the control character U+%04X; take it out, or save the file as plain text in UTF-8.%s",
                            (int) first,
                            first == 0
                                    ? " The parley command reads UTF-16 that has no byte-order mark with --encoding UTF-16LE or UTF-16BE."
                                    : ""));
        }
        return new Lexeme(TSqlParser.STRAY, in.take(Character.isSurrogatePair(first, in.peek(1)) ? 2 : 1), at);
    }

    private Lexeme quoted(int type, ScriptPosition at) {
        char opening = in.next();
        String closers = opening == '[' ? "]" : String.valueOf(opening);
        if (opening > 0x7F) {
            warnOnce(at, "Curly quotes are read as straight ones; SQL Server would refuse them.");
            closers = type == TSqlParser.QUOTED_NAME ? '"' + CURLY_DOUBLE : '\'' + CURLY_SINGLE;
        }
        var text = new StringBuilder();
        ScriptPosition curly = null;
        while (!in.atEnd()) {
            if (curly == null && in.peek(0) == '\u2019') {
                curly = in.position();
            }
            noteIfUndecoded();
            char next = in.next();
            if (closers.indexOf(next) < 0) {
                text.append(next);
            } else if (closers.indexOf(in.peek(0)) >= 0) {
                in.next();
                text.append(closers.charAt(0));
            } else {
                String whole = text.toString();
                return new Lexeme(
                        type,
                        undecoded != null
                                ? whole
                                : ScriptException.requireExact(ExactText.STORED, "This text", whole, at),
                        at);
            }
        }
        if (undecoded != null) {
            throw new ScriptException(List.of(undecoded), null);
        }
        throw new UnclosedTextException(
                at,
                105,
                "This " + (type == TSqlParser.QUOTED_NAME ? "name" : "string") + " is never closed; "
                        + (curly == null
                                ? "end it with " + closers.charAt(0)
                                : "the curly quote U+2019 at " + curly + " does not close it")
                        + ".");
    }

    private void skipBlanks() {
        while (!in.atEnd()) {
            char next = in.peek(0);
            if (isBlank(next) || next == ScriptSource.UNDECODED) {
                noteIfUndecoded();
                in.next();
            } else if (in.sees("--")) {
                in.takeLine();
            } else if (in.sees("/*")) {
                skipComment();
            } else if ((next == '\u2013' || next == '\u2014') && dashOpensComment()) {
                warnOnce(in.position(), "A dash is read as the -- of a comment; SQL Server would refuse it.");
                in.takeLine();
            } else {
                return;
            }
        }
    }

    private boolean dashOpensComment() {
        return in.line() != lastTokenLine
                || afterSemicolon
                || (isBlank(in.peek(-1)) && in.match(DASH_AS_MINUS) == null);
    }

    private void skipComment() {
        ScriptPosition start = in.position();
        int depth = 0;
        do {
            if (in.atEnd()) {
                throw new UnclosedTextException(
                        start, 113, "This comment is never closed; end it, and each one inside it, with */.");
            } else if (in.sees("/*")) {
                NestingLimit.check(++depth, in.position());
                in.take(2);
            } else if (in.sees("*/")) {
                depth--;
                in.take(2);
            } else {
                in.next();
            }
        } while (depth > 0);
    }

    private void warnOnce(ScriptPosition at, String message) {
        if (warned.add(message)) {
            findings.accept(Finding.of(Finding.Kind.WARNING, at, message));
        }
    }

    private static boolean opensString(char c) {
        return c == '\'' || CURLY_SINGLE.indexOf(c) >= 0;
    }

    private static boolean isBlank(char c) {
        return Character.isWhitespace(c)
                || Character.isSpaceChar(c)
                || Character.getType(c) == Character.FORMAT
                || c == '\u001A'
                || c == '\u0085';
    }

    private static boolean isWordPart(char c) {
        int type = Character.getType(c);
        return Character.isLetterOrDigit(c)
                || c == '_'
                || c == '@'
                || c == '#'
                || c == '$'
                || type == Character.NON_SPACING_MARK
                || type == Character.COMBINING_SPACING_MARK;
    }
}
