package io.parley.engine.script.parse;

import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.script.finding.ScriptException;
import io.parley.engine.script.grammar.TSqlParser.NameContext;
import io.parley.engine.script.grammar.TSqlParser.NumberContext;
import io.parley.engine.script.grammar.TSqlParser.OnOffContext;
import io.parley.engine.script.grammar.TSqlParser.OwnerContext;
import io.parley.engine.script.grammar.TSqlParser.QualifiedNameContext;
import io.parley.engine.script.grammar.TSqlParser.StringContext;
import io.parley.engine.script.token.Lexeme;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the names, numbers and switches that all statements are made of. */
public final class ClauseReader {
    private static final int MAX_NAME = 128;

    private ClauseReader() {}

    public static String name(NameContext name) {
        String text = text(name, "A name", MAX_NAME, 103);
        if (text.isEmpty()) {
            throw error(name, 1038, "A name cannot be empty; write one between the brackets.");
        }
        return text;
    }

    /** The text of a name or string that is to be stored. */
    public static String text(ParserRuleContext part, String what, int longest, int errorNumber) {
        String text = part.getText();
        if (text.length() > longest) {
            throw error(
                    part,
                    errorNumber,
                    what + " holds up to " + longest + " characters, and this one has " + text.length()
                            + "; shorten it.");
        }
        if (text.indexOf(0) >= 0) {
            throw error(part, 0, what + " cannot hold the character U+0000; take it out.");
        }
        return text;
    }

    public static String remoteService(StringContext string) {
        if (string.getText().isEmpty()) {
            throw error(string, 8412, "The name of a service cannot be empty; write it between the quotes.");
        }
        return text(string, "The name of a remote service", 256, 8412);
    }

    public static ObjectName name(ObjectKind kind, NameContext name) {
        return ObjectName.of(kind, name(name));
    }

    /** The last two parts of a name. A database or server before them means nothing here. */
    public static QueueName qualified(QualifiedNameContext qualified) {
        List<NameContext> parts = qualified.name();
        String name = name(parts.get(parts.size() - 1));
        int children = qualified.getChildCount();
        return children > 2 && qualified.getChild(children - 3) instanceof NameContext schema
                ? new QueueName(name(schema), name)
                : QueueName.of(name);
    }

    public static @Nullable String owner(@Nullable OwnerContext owner) {
        return owner == null ? null : name(owner.name());
    }

    public static boolean on(OnOffContext onOff) {
        return onOff.ON() != null;
    }

    /** The keyword that a clause starts with. */
    public static String keyword(ParserRuleContext clause) {
        return ((Lexeme) clause.getStart()).word;
    }

    public static <E extends Enum<E>> E constant(Class<E> type, Token keyword) {
        return Enum.valueOf(type, ((Lexeme) keyword).word);
    }

    /** The options of a list by their keywords, of which none may come twice. */
    public static <T extends ParserRuleContext> Map<String, T> options(List<T> options) {
        Map<String, T> byKeyword = new HashMap<>();
        for (T option : options) {
            if (byKeyword.put(keyword(option), option) != null) {
                throw error(option, 1039, keyword(option) + " is given twice; keep one.");
            }
        }
        return byKeyword;
    }

    /** What an option says, or null if it is not there. */
    public static <T, V> @Nullable V option(Map<String, T> options, String keyword, Function<T, V> reader) {
        T option = options.get(keyword);
        return option == null ? null : reader.apply(option);
    }

    /** The value that a statement gives, or else the one that was there. */
    public static <T> @Nullable T orKept(@Nullable T given, @Nullable T kept) {
        return given != null ? given : kept;
    }

    public static int whole(NumberContext number, int least, int most, int errorNumber) {
        String text = number.getText();
        if (!text.matches("-?\\d{1,18}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
            throw error(
                    number,
                    errorNumber,
                    keyword(number.getParent()) + " must be a whole number from " + least + " to " + most + ".");
        }
        return Integer.parseInt(text);
    }

    public static byte[] bytes(String literal) {
        return HexFormat.of().parseHex((literal.length() % 2 == 0 ? "" : "0") + literal.substring(2));
    }

    public static ScriptException error(ParserRuleContext part, int number, String message) {
        return new ScriptException(((Lexeme) part.getStart()).at, number, message);
    }

    /** A name that may be the keyword DEFAULT, which has no case. */
    public static String reference(NameContext name) {
        return keyword(name).equals("DEFAULT") ? "DEFAULT" : name(name);
    }
}
