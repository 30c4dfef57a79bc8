package io.parley.engine.script.parse;

import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.token.Lexeme;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Puts a syntax error into words, with the likeliest fix. */
record SyntaxAdvice(List<Lexeme> tokens, int index, IntervalSet expected) {
    private static final int MOST_LISTED = 12;
    private static final Map<Integer, String> DESCRIPTIONS = Map.ofEntries(
            Map.entry(TSqlParser.VARIABLE, "a variable"),
            Map.entry(TSqlParser.TEXT, "a string"),
            Map.entry(TSqlParser.WHOLE_NUMBER, "a number"),
            Map.entry(TSqlParser.BYTES, "bytes such as 0x01"),
            Map.entry(TSqlParser.OPENING, "'('"),
            Map.entry(TSqlParser.CLOSING, "')'"),
            Map.entry(TSqlParser.COMMA, "','"),
            Map.entry(TSqlParser.COLONS, "'::'"),
            Map.entry(TSqlParser.EQUALS, "'='"),
            Map.entry(Token.EOF, "the end of the statement"));
    private static final Set<Integer> IN_BARE_URI =
            Set.of(TSqlParser.SLASH, TSqlParser.DOT, TSqlParser.COLON, TSqlParser.MINUS);

    String about(String label) {
        Lexeme found = tokens.get(index);
        if (found.is(TSqlParser.STRAY)) {
            int character = found.getText().codePointAt(0);
            return String.format(
                    Locale.ROOT,
                    "The character U+%04X (%s) has no meaning here; retype it, or put the name that holds it in brackets.",
                    character,
                    Objects.requireNonNullElse(Character.getName(character), "unassigned")
                            .toLowerCase(Locale.ROOT));
        }
        if (label.equals("ALTER CONTRACT") || label.equals("ALTER EVENT NOTIFICATION")) {
            return "There is no " + label + "; drop and create it, or change its CREATE statement and apply that.";
        }
        String problem =
                found.is(Token.EOF) ? label + " ends too early" : "Incorrect syntax near " + shown() + " in " + label;
        return problem + "; " + fix(found);
    }

    private String shown() {
        Lexeme found = tokens.get(index);
        boolean secret = tokens.subList(0, index).stream().anyMatch(token -> token.is("PASSWORD"));
        if (found.isString() || found.is(TSqlParser.BYTES) || secret) {
            return found.isString() ? "a string" : "this place";
        }
        return "'" + found.getText().substring(0, Math.min(found.getText().length(), 60)) + "'";
    }

    private String fix(Lexeme found) {
        boolean wantsName = expected.contains(TSqlParser.WORD);
        List<String> keywords = wantsName
                ? List.of()
                : expected.toList().stream()
                        .filter(type -> type > TSqlParser.STRAY)
                        .map(TSqlParser.VOCABULARY::getSymbolicName)
                        .toList();
        Optional<String> meant = Spelling.nearest(found.word, keywords);
        if (meant.isPresent()) {
            return "did you mean " + meant.get() + "?";
        }
        Lexeme before = tokens.get(Math.max(0, index - 1));
        boolean afterName = before.is(TSqlParser.WORD) || before.is(TSqlParser.DOT);
        if ((IN_BARE_URI.contains(found.getType()) && (wantsName || afterName))
                || (wantsName && !found.word.isEmpty())) {
            return "put a name that is a reserved word, or holds / : . or -, in brackets, as in [//shop/Order].";
        }
        if (wantsName && found.isString()) {
            return "write the name in brackets, not in single quotes.";
        }
        if (!wantsName
                && expected.contains(TSqlParser.TEXT)
                && (found.is(TSqlParser.QUOTED_NAME) || found.is(TSqlParser.WORD))) {
            return "expected " + listed(keywords, false) + ", which is written in single quotes.";
        }
        if (before.is(TSqlParser.COMMA) && (found.is(TSqlParser.CLOSING) || found.is(Token.EOF))) {
            return "take out the last comma, or add " + listed(keywords, wantsName) + ".";
        }
        return expected.isNil()
                ? "compare it with the statement's form in the manual."
                : "expected " + listed(keywords, wantsName) + ".";
    }

    private String listed(List<String> keywords, boolean wantsName) {
        List<String> all = new ArrayList<>(keywords.subList(0, Math.min(keywords.size(), MOST_LISTED)));
        if (wantsName) {
            all.add("a name");
        }
        expected.toList().stream()
                .sorted(Comparator.reverseOrder())
                .filter(DESCRIPTIONS::containsKey)
                .map(DESCRIPTIONS::get)
                .forEach(all::add);
        return all.size() < 2
                ? String.join("", all)
                : String.join(", ", all.subList(0, all.size() - 1)) + " or " + all.get(all.size() - 1);
    }
}
