package io.parley.internal.binding;

import jakarta.xml.bind.annotation.XmlEnumValue;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;
import java.util.Calendar;
import java.util.Currency;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import org.w3c.dom.Element;

/** The simple values, spelled as XML Binding spells them. */
final class XmlScalars {
    static final Pattern SPACE = Pattern.compile("[ \t\r\n]+");

    private static final Pattern ZONED = Pattern.compile(".*(Z|[+-][0-9]{2}:[0-9]{2})");
    private static final Pattern CHARACTER = Pattern.compile("[0-9]{1,5}");
    private static final Map<String, Class<?>> SCHEMA_TYPES = Map.of(
            "boolean", boolean.class,
            "byte", byte.class,
            "short", short.class,
            "int", int.class,
            "long", long.class,
            "unsignedByte", short.class,
            "unsignedShort", int.class,
            "unsignedInt", long.class,
            "float", float.class,
            "double", double.class);

    private XmlScalars() {}

    static boolean includes(JavaType type) {
        return Scalars.includes(type)
                || type.is(Enum.class)
                || List.of(String.class, Boolean.class, Character.class, byte[].class)
                        .contains(type.boxed());
    }

    static boolean isSequence(JavaType type) {
        return type.hasItems() && type.raw() != byte[].class;
    }

    /** Whether XML Binding would write an empty element for it, and could not read one. */
    static boolean needsHelp(Class<?> type) {
        return type.isRecord()
                || type == Currency.class
                || ZoneId.class.isAssignableFrom(type)
                || (type.getPackageName().equals("java.time") && Scalars.includes(JavaType.of(type)));
    }

    static Object parse(String field, JavaType type, String text) {
        if (type.raw() == String.class) {
            return text;
        }
        String bare = text.trim();
        if (type.is(Boolean.class)) {
            return switch (bare) {
                case "true", "1" -> true;
                case "false", "0" -> false;
                default -> throw MisfitException.value(field, text, "true or false");
            };
        }
        if (type.is(Character.class)) {
            if (!CHARACTER.matcher(bare).matches() || Integer.parseInt(bare) > Character.MAX_VALUE) {
                throw MisfitException.value(field, text, "the number of a character");
            }
            return (char) Integer.parseInt(bare);
        }
        if (type.raw() == byte[].class) {
            try {
                return Base64.getDecoder().decode(SPACE.matcher(text).replaceAll(""));
            } catch (IllegalArgumentException e) {
                throw MisfitException.value(field, text, "Base64");
            }
        }
        return type.raw().isEnum() ? constant(field, type.raw(), text) : Scalars.parse(field, type, bare);
    }

    static String print(Object value) {
        if (value instanceof Character character) {
            return Integer.toString(character);
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof Enum<?> constant) {
            return spelling(constant);
        }
        if (value instanceof Double || value instanceof Float) {
            return value.toString().replace("Infinity", "INF");
        }
        return value instanceof BigDecimal number ? number.toPlainString() : value.toString();
    }

    static MisfitException notText(String field, JavaType type) {
        return new MisfitException(
                field, "is a " + type.raw().getName() + ", which is no simple value; make it an element.");
    }

    /** XML Binding would take the time zone of whichever server reads it. */
    static void checkZone(String field, JavaType type, String text) {
        if ((type.is(Date.class) || type.is(Calendar.class))
                && !ZONED.matcher(text.trim()).matches()) {
            throw MisfitException.value(
                    field, text, "a time with its zone; for one without, use LocalDate or LocalDateTime");
        }
    }

    /** For a field of the type Object, whose element says what it is. */
    static void checkOwnType(Element element) {
        String name = element.getAttributeNS(XmlTree.XSI, "type").trim();
        int colon = name.indexOf(':');
        Class<?> type = SCHEMA_TYPES.get(name.substring(colon + 1));
        String namespace = element.lookupNamespaceURI(colon < 0 ? null : name.substring(0, colon));
        if (type != null && XMLConstants.W3C_XML_SCHEMA_NS_URI.equals(namespace)) {
            parse(XmlTree.path(element), JavaType.of(type), XmlTree.ownText(element));
        }
    }

    private static Object constant(String field, Class<?> type, String text) {
        List<String> spellings = Arrays.stream(type.getEnumConstants())
                .map(constant -> spelling((Enum<?>) constant))
                .toList();
        int index = spellings.contains(text) ? spellings.indexOf(text) : spellings.indexOf(text.trim());
        if (index < 0) {
            throw MisfitException.value(field, text, "one of " + spellings);
        }
        return type.getEnumConstants()[index];
    }

    private static String spelling(Enum<?> constant) {
        try {
            XmlEnumValue own =
                    constant.getDeclaringClass().getField(constant.name()).getAnnotation(XmlEnumValue.class);
            return own == null ? constant.name() : own.value();
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("An enum has a field for each constant", e);
        }
    }
}
