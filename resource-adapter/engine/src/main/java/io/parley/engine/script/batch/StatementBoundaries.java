package io.parley.engine.script.batch;

import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.NestingLimit;
import io.parley.engine.script.token.Tokens;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Finds where a statement ends. Most have no semicolon, and T-SQL lets the next reserved word end them, except where
 * the statement itself has a use for that word. This works without understanding the statement.
 */
final class StatementBoundaries {
    private static final Set<String> JOINING = Keywords.of("WITH FOR AS THEN UNION EXCEPT INTERSECT GRANT DENY REVOKE");
    private static final Set<String> BEFORE_NAME = Keywords.of(
            "QUEUE SERVICE TYPE CONTRACT ROUTE USER CERTIFICATE NOTIFICATION PRIORITY BINDING ENDPOINT COLLECTION"
                    + " TOPIC SUBSCRIPTION SCHEDULE AUTHORIZATION FROM TO JOIN SELECT BY TABLE INTO WHERE AND OR");
    private static final Set<String> DATA_VERBS = Keywords.of("SELECT INSERT UPDATE DELETE MERGE");
    private static final Set<String> TABLE_PARTS = Keywords.of("COLUMN CONSTRAINT MEMBER");
    private static final Set<String> NOTED = Keywords.of("SET SELECT INSERT UPDATE DELETE MERGE EXEC EXECUTE VALUES");

    private final Tokens in;
    private final List<Lexeme> taken = new ArrayList<>();
    private final Set<String> seen = new HashSet<>();
    private int parentheses;
    private int cases;

    private StatementBoundaries(Tokens in) {
        this.in = in;
    }

    /** Takes the next token, and all that belong to the statement or condition that it opens. */
    static List<Lexeme> take(Tokens in, MemoryLimit memory) {
        var boundaries = new StatementBoundaries(in);
        do {
            boundaries.add(in.take());
            memory.requireRoomFor(boundaries.taken);
        } while (!boundaries.endsHere());
        return boundaries.taken;
    }

    private void add(Lexeme token) {
        taken.add(token);
        if (token.is(TSqlParser.OPENING)) {
            NestingLimit.check(++parentheses + cases, token.at);
        } else if (token.is(TSqlParser.CLOSING) && parentheses > 0) {
            parentheses--;
        } else if (token.is("CASE")) {
            NestingLimit.check(parentheses + ++cases, token.at);
        } else if (token.is("END") && cases > 0) {
            cases--;
        } else if (parentheses == 0 && NOTED.contains(token.word)) {
            seen.add(token.word);
        }
    }

    private boolean endsHere() {
        Lexeme next = in.peek();
        if (next.endsBatch() || next.is(TSqlParser.SEMICOLON)) {
            return true;
        }
        if (next.word.isEmpty()) {
            return false;
        }
        if (Keywords.PERMISSION_VERBS.contains(word(0)) && (joined() || last().is("ON"))) {
            return false;
        }
        if (Keywords.ddlAhead(in).isPresent()) {
            // Even inside parentheses, so that one left open cannot hide a definition.
            return !(parentheses > 0 && next.is("DROP") && in.peek(1).is("CONTRACT") && word(1).equals("SERVICE"));
        }
        if (parentheses > 0 || cases > 0 || joined()) {
            return false;
        }
        return Keywords.STARTERS.contains(next.word) ? !continuesWith(next.word) : unreservedStart(next);
    }

    /** Whether the last token cannot be the last of a statement. */
    private boolean joined() {
        Lexeme last = last();
        return last.is(TSqlParser.COMMA)
                || last.is(TSqlParser.DOT)
                || last.is(TSqlParser.EQUALS)
                || last.is(TSqlParser.COLONS)
                || JOINING.contains(last.word)
                || (last.is("ALL") && word(taken.size() - 2).equals("UNION"));
    }

    private boolean continuesWith(String starter) {
        if (word(0).equals("WITH") && DATA_VERBS.contains(starter) && Collections.disjoint(seen, DATA_VERBS)) {
            return true;
        }
        return switch (starter) {
            case "SET" ->
                !seen.contains("SET")
                        && (seen.contains("UPDATE")
                                || last().is("CONVERSATION")
                                || (word(0).equals("ALTER") && word(1).equals("DATABASE")));
            case "SELECT", "EXEC", "EXECUTE" -> seen.equals(Set.of("INSERT"));
            case "INSERT" -> last().is("BULK");
            case "IF" ->
                word(0).equals("DROP") && in.peek(1).is("EXISTS") && !in.peek(2).is(TSqlParser.OPENING);
            case "ALTER", "DROP" -> TABLE_PARTS.contains(in.peek(1).word);
            case "FETCH" -> last().is("ROWS");
            default -> false;
        };
    }

    private boolean unreservedStart(Lexeme next) {
        if (BEFORE_NAME.contains(last().word)) {
            return false;
        }
        return switch (next.word) {
            case "RECEIVE", "THROW" -> true;
            case "SEND", "PUBLISH" -> in.peek(1).is("ON");
            case "FIRE" -> in.peek(1).is("SCHEDULE");
            case "GET", "MOVE" -> in.peek(1).is("CONVERSATION");
            case "ENABLE", "DISABLE" -> in.peek(1).is("TRIGGER") && !word(1).equals("TABLE");
            default ->
                next.at.line() != last().at.line()
                        && (labelAhead(in)
                                || Keywords.misspelled(next, in.peek(1)).isPresent());
        };
    }

    /** Whether a label for GOTO comes next. */
    static boolean labelAhead(Tokens in) {
        return !in.peek().word.isEmpty()
                && in.peek(1).is(TSqlParser.COLON)
                && !in.peek(2).is(TSqlParser.SLASH);
    }

    private Lexeme last() {
        return taken.get(taken.size() - 1);
    }

    private String word(int index) {
        return index >= 0 && index < taken.size() ? taken.get(index).word : "";
    }
}
