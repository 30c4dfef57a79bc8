package io.parley.engine.catalog;

import io.parley.engine.model.definition.ObjectKey;
import io.parley.engine.model.definition.ObjectKind;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;

/**
 * What the scripts of one deployment said: for each object, the options that they wrote out and their values. It holds
 * digests only, which any database's encoding can store.
 */
public final class DeployedOptions {
    /** Stands for the options of ALTER DATABASE. No object has this key. */
    static final ObjectKey BROKER = new ObjectKey(ObjectKind.ENDPOINT, "");

    /** What was said of one object. */
    record Said(Map<String, String> digests) {
        static final Said NOTHING = new Said(Map.of());

        static Said of(Map<String, String> options) {
            Map<String, String> digests = new TreeMap<>();
            options.forEach((name, value) -> digests.put(digest(name), digest(value)));
            return new Said(digests);
        }

        boolean has(String option, String value) {
            return digest(value).equals(digests.get(digest(option)));
        }

        /** Whether only one of the two wrote the option, or they gave it different values. */
        boolean differsIn(String option, Said other) {
            return !Objects.equals(digests.get(digest(option)), other.digests.get(digest(option)));
        }
    }

    private final Map<String, Said> objects = new TreeMap<>();

    /** Reads what {@link #text} wrote. */
    public static DeployedOptions parse(String text) {
        var options = new DeployedOptions();
        text.lines().map(line -> line.split(" ", -1)).forEach(words -> {
            Map<String, String> digests = new TreeMap<>();
            for (int i = 1; i < words.length; i += 2) {
                digests.put(words[i], words[i + 1]);
            }
            options.objects.put(words[0], new Said(digests));
        });
        return options;
    }

    /** A line for each object: its key, and then the name and the value of each option. */
    public String text() {
        var text = new StringBuilder();
        objects.forEach((key, said) -> {
            text.append(key);
            said.digests.forEach(
                    (name, value) -> text.append(' ').append(name).append(' ').append(value));
            text.append('\n');
        });
        return text.toString();
    }

    Optional<Said> of(ObjectKey key) {
        return Optional.ofNullable(objects.get(digest(key)));
    }

    void put(ObjectKey key, Said said) {
        objects.put(digest(key), said);
    }

    private static String digest(ObjectKey key) {
        return digest(key.kind().name() + ' ' + key.folded());
    }

    private static String digest(String text) {
        return UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8)).toString();
    }
}
