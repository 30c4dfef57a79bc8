package io.parley.engine.transport.link;

import com.google.protobuf.ByteString;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** UUIDs as the wire carries them. */
public final class WireIds {
    public static final int LENGTH = 16;

    private WireIds() {}

    public static ByteString bytes(@Nullable UUID id) {
        return id == null
                ? ByteString.EMPTY
                : ByteString.copyFrom(ByteBuffer.allocate(LENGTH)
                        .putLong(id.getMostSignificantBits())
                        .putLong(id.getLeastSignificantBits())
                        .array());
    }

    public static UUID of(ByteString bytes) {
        ByteBuffer buffer = bytes.asReadOnlyByteBuffer();
        return new UUID(buffer.getLong(), buffer.getLong());
    }

    public static @Nullable UUID orNull(ByteString bytes) {
        return bytes.isEmpty() ? null : of(bytes);
    }
}
