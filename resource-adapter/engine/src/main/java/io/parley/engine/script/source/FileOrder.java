package io.parley.engine.script.source;

import java.util.Comparator;
import java.util.Locale;
import java.util.regex.Pattern;

/** The order in which the scripts of a folder are read: by path, in any case, with 2 before 10. */
public final class FileOrder {
    public static final Comparator<String> BY_NAME =
            Comparator.comparing(FileOrder::key).thenComparing(Comparator.naturalOrder());
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    private FileOrder() {}

    private static String key(String path) {
        return NUMBER.matcher(path.replace('\\', '/').toLowerCase(Locale.ROOT))
                .replaceAll(number -> "0".repeat(18 - number.group().length()) + number.group());
    }
}
