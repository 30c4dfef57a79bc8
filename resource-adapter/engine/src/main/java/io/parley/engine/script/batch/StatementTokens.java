package io.parley.engine.script.batch;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.ddl.DdlReader;
import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.token.Lexeme;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;

/** The tokens of one statement, looked at without the grammar. */
record StatementTokens(List<Lexeme> tokens) {
    private static final Set<String> SECOND_WORDS = Keywords.of("DIALOG CONVERSATION DELAY TIME");
    private static final Set<String> UNRESERVED_VERBS = Keywords.of("SEND PUBLISH FIRE RECEIVE GET MOVE THROW WITH");

    /** The token at this place, or an end-of-file token beyond the last. */
    Lexeme token(int index) {
        return index < tokens.size() ? tokens.get(index) : new Lexeme(Token.EOF, "", tokens.get(0).at);
    }

    String word(int index) {
        return token(index).word;
    }

    /** Where these words first stand in a row, or -1. */
    int find(String... words) {
        for (int start = 0; start + words.length <= tokens.size(); start++) {
            int matched = 0;
            while (matched < words.length && tokens.get(start + matched).is(words[matched])) {
                matched++;
            }
            if (matched == words.length) {
                return start;
            }
        }
        return -1;
    }

    boolean has(String... words) {
        return find(words) >= 0;
    }

    Optional<ObjectKind> kind() {
        return Keywords.DDL_VERBS.contains(word(0)) ? Keywords.kind(token(1), token(2)) : Optional.empty();
    }

    /** Whether the grammar's {@code definition} is the rule for it, once {@link ForeignStatements} has let it pass. */
    boolean isBrokerDdl() {
        return kind().isPresent()
                || find("BACKUP", "CERTIFICATE") == 0
                || Keywords.PERMISSION_VERBS.contains(word(0))
                || (Keywords.DDL_VERBS.contains(word(0)) && word(1).equals("LOGIN"))
                || (word(0).equals("ALTER") && (word(1).equals("AUTHORIZATION") || setsBrokerOption()));
    }

    private boolean setsBrokerOption() {
        return word(1).equals("DATABASE")
                && tokens.stream()
                        .skip(3)
                        .anyMatch(token -> Spelling.nearest(token.word, DdlReader.BROKER_OPTIONS)
                                .isPresent());
    }

    /** Whether it starts as a statement of T-SQL does. */
    boolean isKnown() {
        return Keywords.STARTERS.contains(word(0)) || UNRESERVED_VERBS.contains(word(0));
    }

    /** The statement's first keywords, and nothing that its author chose. */
    String label() {
        String verb = word(0);
        if (!isKnown()) {
            return "This text";
        }
        if (kind().isPresent() && !has("MASTER", "KEY")) {
            return verb + " " + kind().get().words();
        }
        var label = new StringJoiner(" ").add(verb);
        for (int i = 1;
                i < 4
                        && (Keywords.OTHER_KINDS.contains(word(i)) || SECOND_WORDS.contains(word(i)))
                        && !verb.equals("USE");
                i++) {
            label.add(word(i));
            if (Set.of("TABLE", "DATABASE", "LOGIN", "SCHEMA", "VIEW", "ROLE", "DIALOG")
                    .contains(word(i))) {
                break;
            }
        }
        return label.toString();
    }
}
