package io.parley.engine.dialog;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.messages.ChunkTable;
import io.parley.internal.ExactText;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.util.UUID;

/** Puts bodies into the store and takes them out. A long one goes a chunk at a time, and belongs to one message. */
public final class Bodies {
    /** The longest body that is kept in its message's row. */
    public static final int MAX_INLINE = 64 * 1024;

    private Bodies() {}

    /** Reads a body to its end. If that fails, the transaction stays usable. */
    public static StoredBody store(Operation op, Body body) {
        String contentType = body.contentType().orElse(null);
        if (body.length() > Body.MAX_LENGTH) {
            throw tooLong();
        }
        String charset = body.charset().map(Charset::name).orElse(null);
        try (InputStream in = body.asStream()) {
            // Reading up to a limit would take a buffer of 8 KB for each short body.
            byte[] start = in instanceof ByteArrayInputStream && in.available() <= MAX_INLINE
                    ? in.readAllBytes()
                    : in.readNBytes(MAX_INLINE + 1);
            if (start.length <= MAX_INLINE) {
                requireLength(body, start.length);
                return new StoredBody(contentType, charset, start.length, null, start.length == 0 ? null : start);
            }
            UUID id = UUID.randomUUID();
            var whole = new SequenceInputStream(new ByteArrayInputStream(start), in);
            long length = op.transaction().harmlessly(() -> writeChunks(op, id, whole, body));
            return new StoredBody(contentType, charset, length, id, null);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    /** The body as applications see it. */
    public static Body open(Dialogs dialogs, StoredBody stored) {
        UUID id = stored.chunksId();
        byte[] inline = stored.inline();
        Body body = id != null
                ? Body.stream(() -> new ChunkStream(dialogs, id, stored.length()), stored.length())
                : inline != null ? Body.bytes(inline) : Body.empty();
        if (stored.contentType() != null) {
            body = body.withContentType(ExactText.STORED.mended(stored.contentType()));
        }
        String charset = stored.charset();
        return charset != null && Charset.isSupported(charset) ? body.withCharset(Charset.forName(charset)) : body;
    }

    /** The same content for a second message. */
    public static Payload copy(Operation op, Payload payload) {
        StoredBody body = payload.body();
        return body.chunksId() == null ? payload : payload.withBody(store(op, open(op.dialogs(), body)));
    }

    /** The message is gone. Its body stays readable until the transaction commits. */
    public static void release(Operation op, Payload payload) {
        StoredBody body = payload.body();
        if (body.chunksId() != null) {
            op.storage().bodies().release(body.chunksId(), body.length());
        }
    }

    private static long writeChunks(Operation op, UUID id, InputStream in, Body body) {
        var chunks = op.storage().bodies();
        long length = 0;
        try {
            for (byte[] chunk = nextChunk(in); chunk.length > 0; chunk = nextChunk(in)) {
                if (length + chunk.length > Body.MAX_LENGTH) {
                    throw tooLong();
                }
                chunks.insert(id, (int) (length / ChunkTable.CHUNK_LENGTH), chunk);
                length += chunk.length;
            }
            requireLength(body, length);
            return length;
        } catch (RuntimeException e) {
            if (op.transaction().failure().isEmpty()) {
                chunks.release(id, length);
            }
            throw e;
        }
    }

    private static byte[] nextChunk(InputStream in) {
        try {
            return in.readNBytes(ChunkTable.CHUNK_LENGTH);
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static void requireLength(Body body, long read) {
        if (body.length() >= 0 && body.length() != read) {
            throw new BrokerException(
                    8430,
                    "The body was to have " + body.length() + " bytes, and its stream gave " + read
                            + "; nothing was sent.");
        }
    }

    private static BrokerException tooLong() {
        return new BrokerException(
                8459, "The body is longer than " + Body.MAX_LENGTH + " bytes; split it into several messages.");
    }

    private static BrokerException unreadable(IOException e) {
        return new BrokerException(8430, "The body could not be read, so nothing was sent: " + e.getMessage(), e);
    }
}
