package io.parley.engine.script.batch;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.script.finding.Spelling;
import io.parley.engine.script.grammar.TSqlParser;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.Tokens;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What the first words of a statement say about it. */
final class Keywords {
    /** The reserved words that begin a statement. */
    static final Set<String> STARTERS = of("""
            ALTER BACKUP BEGIN BREAK BULK CHECKPOINT CLOSE COMMIT CONTINUE CREATE DBCC DEALLOCATE DECLARE DELETE DENY
            DROP ELSE END EXEC EXECUTE FETCH GOTO GRANT IF INSERT KILL MERGE OPEN PRINT RAISERROR RECONFIGURE RESTORE
            RETURN REVERT REVOKE ROLLBACK SAVE SELECT SET SETUSER SHUTDOWN TRUNCATE UPDATE USE WAITFOR WHILE""");

    static final Set<String> DDL_VERBS = of("CREATE ALTER DROP");
    static final Set<String> PERMISSION_VERBS = of("GRANT DENY REVOKE");
    static final Set<String> ROUTINES = of("PROC PROCEDURE FUNCTION TRIGGER");

    /** What else T-SQL can create. Only words listed here are ever repeated from a skipped statement. */
    static final Set<String> OTHER_KINDS = of("""
            AGGREGATE APPLICATION ASSEMBLY ASYMMETRIC AUDIT AUTHORIZATION AVAILABILITY CATALOG CERTIFICATE CLUSTERED
            COLUMN COLUMNSTORE CREDENTIAL DATABASE DEFAULT ENDPOINT EVENT EXTERNAL FULLTEXT FUNCTION INDEX KEY LOGIN MASTER
            NONCLUSTERED PARTITION PRIMARY PROC PROCEDURE RESOURCE ROLE RULE SCHEMA SECURITY SEQUENCE SERVER SERVICE SESSION
            STATISTICS SYMMETRIC SYNONYM TABLE TRAN TRANSACTION TRIGGER TYPE UNIQUE VIEW XML""");

    private static final Map<String, ObjectKind> KINDS = Arrays.stream(ObjectKind.values())
            .filter(kind -> kind != ObjectKind.PERMISSION && kind != ObjectKind.LOGIN)
            .collect(Collectors.toMap(kind -> kind.words().split(" ", -1)[0], kind -> kind));

    private Keywords() {}

    static Set<String> of(String words) {
        return Set.of(words.split("\\s+"));
    }

    /** The kind of broker object that the two tokens after CREATE, ALTER or DROP name. */
    static Optional<ObjectKind> kind(Lexeme first, Lexeme second) {
        boolean other = (first.is("EVENT") && second.is("SESSION"))
                || (first.is("XML") && second.is("INDEX"))
                || (first.is("REMOTE") && second.is("TABLE"));
        return Optional.ofNullable(other ? null : KINDS.get(first.word));
    }

    /** The kind whose DDL starts at the next token. */
    static Optional<ObjectKind> ddlAhead(Tokens in) {
        return !DDL_VERBS.contains(in.peek().word)
                        || (in.peek(1).is("SERVICE")
                                && in.peek(2).is("MASTER")
                                && in.peek(3).is("KEY"))
                ? Optional.empty()
                : kind(in.peek(1), in.peek(2));
    }

    /** The broker statement that two words would begin, if one of them were not misspelled. */
    static Optional<String> misspelled(Lexeme verb, Lexeme noun) {
        if (DDL_VERBS.contains(verb.word) && !OTHER_KINDS.contains(noun.word) && !KINDS.containsKey(noun.word)) {
            List<String> kinds = KINDS.values().stream().map(ObjectKind::words).toList();
            return Spelling.nearest(noun.word, KINDS.keySet())
                    .map(first -> Objects.requireNonNull(KINDS.get(first)).words())
                    .or(() -> Spelling.nearest(noun.word, kinds))
                    .map(kind -> verb.word + " " + kind);
        }
        ObjectKind kind = KINDS.get(noun.word);
        return kind == null || !verb.is(TSqlParser.WORD) || STARTERS.contains(verb.word)
                ? Optional.empty()
                : Spelling.nearest(verb.word, DDL_VERBS).map(right -> right + " " + kind.words());
    }
}
