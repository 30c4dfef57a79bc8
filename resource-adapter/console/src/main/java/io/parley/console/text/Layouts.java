package io.parley.console.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Indents and colours text. It parses nothing, so it also lays out a body that is cut short or is not well formed, and
 * never opens what a document refers to. Only blanks between tokens change.
 */
public final class Layouts {
    private static final Pattern JSON = Pattern.compile(
            "(?s)(?<name>\"(?:[^\"\\\\]|\\\\.)*+\"(?=\\s*+:))"
                    + "|(?<string>\"(?:[^\"\\\\]|\\\\.)*+\"?)|(?<value>[^\\s\"{}\\[\\],:]++(?:\\s++[^\\s\"{}\\[\\],:]++)*+)|\\{\\s*+}|\\[\\s*+]|\\S");
    private static final Pattern XML = Pattern.compile("(?s)(?<aside><!--.*?(?:-->|\\z)|<\\?.*?(?:\\?>|\\z))"
            + "|(?<data><!\\[CDATA\\[.*?(?:]]>|\\z))|(?<name><(?:[^>\"']|\"[^\"]*+\"?|'[^']*+'?)*+>?)");
    private static final Pattern ATTRIBUTES =
            Pattern.compile("(?<string>\"[^\"]*+\"|'[^']*+')|(?<name>^</?[^\\s/>]*+|/?>$)");
    private static final Pattern SQL = Pattern.compile(
            "(?<string>\\bN?'(?:[^']|'')*+'|'(?:[^']|'')*+')|\\[(?:[^\\]]|]])*+]|(?<name>\\b[A-Z][A-Z_]++\\b)|(?<value>\\b\\d\\w*+)");
    private static final Pattern FOREIGN_FRAMES = Pattern.compile("(?m)(?<aside>^\\tat (?:\\S*/)?"
            + "(?:java|jdk|org\\.jboss|org\\.wildfly|io\\.parley\\.(?:engine|connector))\\..*+)");
    private static final Pattern FIX = Pattern.compile("(?m)(?<name>^\\d++=)");
    private static final int HEX_ROW = 16;

    private Layouts() {}

    static List<Token> json(String text) {
        List<Token> out = new ArrayList<>();
        int depth = 0;
        for (Token token : Token.split(text, JSON, "name", "string", "value")) {
            switch (token.text()) {
                case "{", "[" -> out.addAll(List.of(token, Token.newLine(++depth)));
                case "}", "]" -> out.addAll(List.of(Token.newLine(--depth), token));
                case "," -> out.addAll(List.of(token, Token.newLine(depth)));
                case ":" -> out.add(Token.plain(": "));
                default -> {
                    if (!token.text().isBlank()) {
                        out.add(token);
                    }
                }
            }
        }
        return out;
    }

    static List<Token> xml(String text) {
        List<Token> out = new ArrayList<>();
        int depth = 0;
        boolean inText = true;
        boolean justOpened = false;
        for (Token token : Token.split(text, XML, "aside", "data", "name")) {
            if (token.style().isEmpty() || token.style().equals("data")) {
                if (!token.text().isBlank()) {
                    out.add(token);
                    inText = true;
                }
                continue;
            }
            boolean tag = token.style().equals("name") && !token.text().startsWith("<!");
            boolean closes = tag && token.text().startsWith("</");
            depth -= closes ? 1 : 0;
            if (!inText && !(closes && justOpened)) {
                out.add(Token.newLine(depth));
            }
            out.addAll(tag ? Token.split(token.text(), ATTRIBUTES, "string", "name") : List.of(token));
            justOpened = tag && !closes && !token.text().endsWith("/>");
            depth += justOpened ? 1 : 0;
            inText = false;
        }
        return out;
    }

    /** A line for each field, whose separator has been made visible. */
    static List<Token> fix(String text) {
        return Token.split(text.replace('␁', '\n'), FIX, "name");
    }

    static List<Token> hex(byte[] bytes) {
        List<Token> out = new ArrayList<>();
        for (int start = 0; start < bytes.length; start += HEX_ROW) {
            int end = Math.min(start + HEX_ROW, bytes.length);
            var letters = new StringBuilder();
            for (int i = start; i < end; i++) {
                letters.append(bytes[i] >= ' ' && bytes[i] <= '~' ? (char) bytes[i] : '.');
            }
            out.add(new Token("aside", HexFormat.of().toHexDigits(start) + "  "));
            out.add(Token.plain(String.format(
                    Locale.ROOT, "%-49s", HexFormat.ofDelimiter(" ").formatHex(bytes, start, end))));
            out.add(new Token("string", letters + "\n"));
        }
        return out;
    }

    /** Dims the frames of the server, the JDK and the broker, so that the application's stand out. */
    public static List<Token> stackTrace(String text) {
        return Token.split(text, FOREIGN_FRAMES, "aside");
    }

    /** Colours a statement. */
    public static List<Token> sql(String text) {
        return Token.split(text, SQL, "string", "name", "value");
    }
}
