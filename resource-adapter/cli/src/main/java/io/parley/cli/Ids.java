package io.parley.cli;

import io.parley.cli.output.Cells;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads an id or a handle, with its hyphens or, as Derby's tools show it, without. */
final class Ids implements ITypeConverter<UUID> {
    private static final Pattern ID = Pattern.compile(
            "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");

    @Override
    public UUID convert(String text) {
        Matcher parts = ID.matcher(text);
        if (!parts.matches()) {
            throw new TypeConversionException("'" + Cells.visible(text) + "' is not an id of 32 hexadecimal digits");
        }
        return UUID.fromString(parts.replaceFirst("$1-$2-$3-$4-$5"));
    }
}
