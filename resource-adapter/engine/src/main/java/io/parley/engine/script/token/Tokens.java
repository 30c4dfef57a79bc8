package io.parley.engine.script.token;

import io.parley.engine.script.grammar.TSqlParser;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;

/** The tokens of one script, with a look ahead, and a checksum of those that were taken. */
public final class Tokens {
    private final Sqlcmd source;
    private final List<Lexeme> ahead = new ArrayList<>();
    private final MessageDigest digest = sha256();
    private boolean secret;

    public Tokens(Sqlcmd source) {
        this.source = source;
    }

    public Lexeme peek() {
        return peek(0);
    }

    public Lexeme peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(source.next());
        }
        return ahead.get(distance);
    }

    public Lexeme take() {
        Lexeme token = peek();
        ahead.remove(0);
        // The checksum is stored, and would let a password be guessed.
        if (!secret) {
            digest.update((token.getType() == TSqlParser.QUOTED_NAME ? "[" : "").getBytes(StandardCharsets.UTF_8));
            digest.update(token.getText().getBytes(StandardCharsets.UTF_8));
            digest.update((byte) 0);
        }
        secret = token.word.endsWith("PASSWORD") || token.is("SECRET") || (secret && token.is(TSqlParser.EQUALS));
        return token;
    }

    /** Takes these words if they come next. */
    public boolean accept(String... words) {
        if (!sees(words)) {
            return false;
        }
        Arrays.stream(words).forEach(word -> take().intact());
        return true;
    }

    public boolean sees(String... words) {
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    public void skipSemicolons() {
        while (peek().is(TSqlParser.SEMICOLON)) {
            take().intact();
        }
    }

    /** Stays the same while only comments, layout and encoding change. */
    public String checksum() {
        return HexFormat.of().formatHex(digest.digest());
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java platform has SHA-256", e);
        }
    }
}
