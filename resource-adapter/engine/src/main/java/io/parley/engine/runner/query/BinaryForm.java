package io.parley.engine.runner.query;

import io.parley.engine.script.statement.DataType.Kind;
import io.parley.internal.ExactText;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Optional;
import java.util.UUID;

/** The bytes of a value, as SQL Server lays them out. VARCHAR is UTF-8, as under one of its UTF8 collations. */
final class BinaryForm {
    private BinaryForm() {}

    static Optional<byte[]> of(Kind kind, Object data) {
        if (data instanceof String text) {
            ExactText.ENCODED.require("The text", text);
            return Optional.of(
                    kind == Kind.VARCHAR
                            ? text.getBytes(StandardCharsets.UTF_8)
                            : (kind == Kind.XML && !text.isEmpty() ? '\uFEFF' + text : text)
                                    .getBytes(StandardCharsets.UTF_16LE));
        }
        if (data instanceof Long number) {
            return Optional.of(
                    Arrays.copyOfRange(ByteBuffer.allocate(8).putLong(number).array(), 8 - width(kind), 8));
        }
        if (data instanceof UUID guid) {
            long high = guid.getMostSignificantBits();
            return Optional.of(ByteBuffer.allocate(16)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt((int) (high >>> 32))
                    .putShort((short) (high >>> 16))
                    .putShort((short) high)
                    .order(ByteOrder.BIG_ENDIAN)
                    .putLong(guid.getLeastSignificantBits())
                    .array());
        }
        return data instanceof byte[] bytes ? Optional.of(bytes) : Optional.empty();
    }

    static String text(byte[] bytes, Kind kind) {
        if (kind != Kind.VARCHAR) {
            String text = ByteBuffer.wrap(Arrays.copyOf(bytes, bytes.length + bytes.length % 2))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asCharBuffer()
                    .toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        }
        try {
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (CharacterCodingException e) {
            return new String(bytes, Charset.forName("windows-1252"));
        }
    }

    static UUID guid(byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(Arrays.copyOf(bytes, 16)).order(ByteOrder.LITTLE_ENDIAN);
        long high = ((long) in.getInt() << 32) | ((in.getShort() & 0xFFFFL) << 16) | (in.getShort() & 0xFFFFL);
        return new UUID(high, in.order(ByteOrder.BIG_ENDIAN).getLong());
    }

    /** The number in the last bytes. */
    static long whole(byte[] bytes, Kind kind) {
        long number = 0;
        for (int i = Math.max(0, bytes.length - width(kind)); i < bytes.length; i++) {
            number = (number << 8) | (bytes[i] & 0xFF);
        }
        return kind == Kind.INT ? (int) number : kind == Kind.SMALLINT ? (short) number : number;
    }

    static int width(Kind whole) {
        return switch (whole) {
            case BIGINT -> 8;
            case INT -> 4;
            case SMALLINT -> 2;
            default -> 1;
        };
    }
}
