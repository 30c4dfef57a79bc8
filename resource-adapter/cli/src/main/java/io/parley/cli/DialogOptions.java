package io.parley.cli;

import io.parley.DialogSelector;
import io.parley.DialogState;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** The ways to say which sides of dialogs are meant. A side must meet all that are given. */
final class DialogOptions {
    @Parameters(
            paramLabel = "ID",
            converter = Ids.class,
            description = "Conversation ids, or the handles of single sides.")
    private List<UUID> ids = List.of();

    @Option(
            names = "--service",
            paramLabel = "NAME",
            converter = Name.class,
            description = "The sides of this service.")
    private @Nullable String service;

    @Option(
            names = "--far-service",
            paramLabel = "NAME",
            converter = Name.class,
            description = "Those that talk to this service.")
    private @Nullable String farService;

    @Option(
            names = "--state",
            paramLabel = "STATE",
            split = ",",
            description = "Those in a state: ${COMPLETION-CANDIDATES}.")
    private List<DialogState> states = List.of();

    @Option(names = "--half-ended", description = "Short for --state DISCONNECTED_INBOUND,ERROR.")
    private boolean halfEnded;

    @Option(
            names = "--older-than",
            paramLabel = "AGE",
            converter = Age.class,
            description = "Those begun at least so long ago, such as 30m, 2h or 7d.")
    private @Nullable Duration olderThan;

    /** Refuses an empty name, such as an unset variable gives. */
    static final class Name implements ITypeConverter<String> {
        @Override
        public String convert(String text) {
            if (text.isEmpty()) {
                throw new TypeConversionException("the name is empty");
            }
            return text;
        }
    }

    /** Reads a number and a unit. */
    static final class Age implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            if (!text.matches("\\d{1,9}[smhd]")) {
                throw new TypeConversionException("write an age as a number and s, m, h or d, such as 2h");
            }
            return Duration.parse((text.endsWith("d") ? "P" : "PT") + text);
        }
    }

    DialogSelector selector() {
        Set<DialogState> wanted = new HashSet<>(states);
        if (halfEnded) {
            wanted.addAll(DialogSelector.HALF_ENDED);
        }
        return new DialogSelector(service, farService, wanted, olderThan, Set.copyOf(ids));
    }
}
