package io.parley.console.text;

import io.parley.DialogSelector;
import io.parley.DialogState;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options of a filter: each value with its words, in order. */
public final class Choices {
    private Choices() {}

    public static Map<String, String> names(List<String> names) {
        return of(names.stream(), name -> name, Formats::type);
    }

    public static Map<String, String> constants(Enum<?>... constants) {
        return of(Stream.of(constants), Enum::name, Formats::words);
    }

    public static Map<String, String> dialogStates() {
        Map<String, String> states = new LinkedHashMap<>();
        states.put(
                DialogSelector.HALF_ENDED.stream().sorted().map(Enum::name).collect(Collectors.joining(",")),
                "Half-ended");
        states.putAll(constants(DialogState.values()));
        states.remove(DialogState.STARTED_INBOUND.name());
        return states;
    }

    public static Map<String, String> ages() {
        return of(
                Stream.of("PT1M", "PT10M", "PT1H", "P1D", "P7D", "P30D"),
                age -> age,
                age -> "Older than " + Formats.span((double) Duration.parse(age).toSeconds()));
    }

    private static <T> Map<String, String> of(Stream<T> options, Function<T, String> value, Function<T, String> words) {
        return options.collect(Collectors.toMap(value, words, (one, other) -> one, LinkedHashMap::new));
    }
}
