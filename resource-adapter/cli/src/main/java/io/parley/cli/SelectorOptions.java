package io.parley.cli;

import io.parley.MessageSelector;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The ways to say which messages are meant, of which a command takes exactly one. */
final class SelectorOptions {
    @Option(names = "--key", paramLabel = "KEY", description = "The messages with this key.")
    private @Nullable String key;

    @Option(names = "--group-key", paramLabel = "KEY", description = "Those of the dialogs in a group with this key.")
    private @Nullable String groupKey;

    @Option(names = "--id", paramLabel = "ID", converter = Ids.class, description = "The one with this id.")
    private @Nullable UUID id;

    @Option(
            names = "--header",
            paramLabel = "NAME=VALUE",
            converter = Header.class,
            description = "Those with this header.")
    private @Nullable MessageSelector header;

    @Option(names = "--text", paramLabel = "WORD", description = "Those whose body holds this text anywhere.")
    private @Nullable String text;

    /** Reads NAME=VALUE. */
    static final class Header implements ITypeConverter<MessageSelector> {
        @Override
        public MessageSelector convert(String argument) {
            String[] parts = argument.split("=", 2);
            if (parts.length < 2 || parts[0].isEmpty()) {
                throw new TypeConversionException("write a header as NAME=VALUE");
            }
            return MessageSelector.header(parts[0], parts[1]);
        }
    }

    MessageSelector selector() {
        if (key != null) {
            return MessageSelector.key(key);
        } else if (groupKey != null) {
            return MessageSelector.groupKey(groupKey);
        } else if (id != null) {
            return MessageSelector.id(id);
        }
        return header != null ? header : MessageSelector.text(Objects.requireNonNull(text));
    }
}
