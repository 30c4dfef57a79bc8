package io.parley.cli.shell;

import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.runner.query.SystemViews;
import io.parley.engine.runner.session.LiveViews;
import io.parley.engine.script.ScriptReader;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Completes keywords, views, and the names of objects as a statement must write them. */
public record Completion(Supplier<Catalog> catalog) implements Completer {
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z_]\\w*");

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        String typed = line.word().substring(0, line.wordCursor());
        words(typed).forEach(word -> candidates.add(new Candidate(word)));
    }

    Set<String> words(String typed) {
        Set<String> words = new TreeSet<>(ScriptReader.keywords());
        Stream.concat(SystemViews.names().stream(), LiveViews.names().stream())
                .forEach(view -> words.add("sys." + view));
        for (ObjectKind kind : EnumSet.complementOf(EnumSet.of(ObjectKind.PERMISSION))) {
            catalog.get().all(kind, Definition.class).forEach(object -> words.add(written(object, typed)));
        }
        words.removeIf(word -> !word.toLowerCase(Locale.ROOT).contains(typed.toLowerCase(Locale.ROOT)));
        return words;
    }

    private static String written(Definition object, String typed) {
        String quote = typed.startsWith("'") ? "'" : typed.startsWith("N'") ? "N'" : "";
        if (!quote.isEmpty()) {
            return quote + object.name().replace("'", "''") + "'";
        }
        if (object instanceof Queue queue && !queue.queueName().schema().equalsIgnoreCase(QueueName.DEFAULT_SCHEMA)) {
            return name(queue.queueName().schema(), typed) + "."
                    + name(queue.queueName().name(), typed);
        }
        return name(object.name(), typed);
    }

    private static String name(String name, String typed) {
        boolean plain = PLAIN.matcher(name).matches()
                && !typed.startsWith("[")
                && !ScriptReader.keywords().contains(name.toUpperCase(Locale.ROOT));
        return plain ? name : "[" + name.replace("]", "]]") + "]";
    }
}
