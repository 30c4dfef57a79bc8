package io.parley.engine.script;

import io.parley.BrokerException;
import io.parley.engine.script.source.ScriptSource;
import io.parley.engine.script.source.SqlcmdVariables;
import io.parley.engine.script.statement.Script;
import io.parley.engine.script.token.Lexeme;
import io.parley.engine.script.token.Sqlcmd;
import java.nio.charset.Charset;
import java.nio.charset.IllegalCharsetNameException;
import java.nio.charset.StandardCharsets;
import java.nio.charset.UnsupportedCharsetException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Scripts with all that they need to be read elsewhere, where there are no files and no environment.
 *
 * @param files what they include, and the certificates that they name
 * @param variables the values that they use and do not set; no others are taken along
 */
public record ScriptBundle(List<Part> scripts, List<Part> files, Map<String, String> variables) {
    /**
     * One file, with its content in Base64.
     *
     * @param encoding that of its text unless it has a byte-order mark; null for UTF-8
     */
    public record Part(
            String name,
            String content,
            int firstLine,
            @Nullable String encoding) {
        private static Part of(ScriptSource source) {
            String name = Path.of(source.name()).normalize().toString().replace('\\', '/');
            return new Part(
                    name,
                    Base64.getEncoder().encodeToString(source.content()),
                    source.firstLine(),
                    source.encoding().name());
        }

        private ScriptSource source() {
            try {
                return ScriptSource.of(name, Base64.getDecoder().decode(content), Math.max(firstLine, 1))
                        .withEncoding(encoding == null ? StandardCharsets.UTF_8 : Charset.forName(encoding));
            } catch (IllegalCharsetNameException | UnsupportedCharsetException e) {
                throw new BrokerException("The encoding of " + name + " is not one that this server knows.", e);
            } catch (IllegalArgumentException e) {
                throw new BrokerException("The content of " + name + " is not Base64.", e);
            }
        }
    }

    /** Leaves the variables as they are. What is wrong with a script is found when the bundle is read. */
    public static ScriptBundle pack(List<ScriptSource> sources, SqlcmdVariables variables) {
        Map<String, String> used = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        var watched = new SqlcmdVariables(name -> used.computeIfAbsent(name, variables::get));
        Set<Part> files = new LinkedHashSet<>();
        sources.forEach(source -> namedBy(source, watched).forEach(file -> files.add(Part.of(file))));
        // A script that another includes is read again in that place, where it may name other files.
        ScriptReader.read(sources, watched);
        return new ScriptBundle(sources.stream().map(Part::of).toList(), List.copyOf(files), used);
    }

    /** The scripts, which can name no file outside the bundle. */
    public List<Script> read() {
        Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(variables);
        return ScriptReader.read(
                scripts.stream().map(Part::source).toList(),
                files.stream().map(Part::source).toList(),
                new SqlcmdVariables(values::get));
    }

    private static List<ScriptSource> namedBy(ScriptSource source, SqlcmdVariables variables) {
        List<ScriptSource> named = new ArrayList<>();
        try {
            var tokens = new Sqlcmd(source, List.of(), variables, finding -> {});
            try {
                certificatePaths(tokens)
                        .forEach(path -> certificate(source, path).ifPresent(named::add));
            } finally {
                named.addAll(tokens.includedSources());
            }
        } catch (BrokerException foundAgainByTheReader) {
            return named;
        }
        return named;
    }

    /** Each {@code FILE = 'path'} of a CREATE or ALTER CERTIFICATE. */
    private static List<String> certificatePaths(Sqlcmd tokens) {
        List<String> paths = new ArrayList<>();
        boolean reads = false;
        String before = "";
        String twoBefore = "";
        for (Lexeme token = tokens.next(); !token.is(Token.EOF); token = tokens.next()) {
            if (Set.of("CREATE", "ALTER", "BACKUP").contains(before)) {
                reads = token.is("CERTIFICATE") && !before.equals("BACKUP");
            } else if (reads && token.isString() && twoBefore.equals("FILE")) {
                paths.add(token.getText());
            }
            twoBefore = before;
            before = token.word;
        }
        return paths;
    }

    private static Optional<ScriptSource> certificate(ScriptSource script, String path) {
        String last = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return script.resolve(path, List.of()).or(() -> script.resolve(last, List.of()));
    }
}
