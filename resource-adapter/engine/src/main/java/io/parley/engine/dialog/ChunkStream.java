package io.parley.engine.dialog;

import io.parley.BrokerException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.UUID;

/** Reads a long body from the database, with one chunk in memory and no connection held between chunks. */
final class ChunkStream extends InputStream {
    private final Dialogs dialogs;
    private final UUID bodyId;
    private long unfetched;
    private int nextChunk;
    private ByteBuffer chunk = ByteBuffer.allocate(0);

    ChunkStream(Dialogs dialogs, UUID bodyId, long length) {
        this.dialogs = dialogs;
        this.bodyId = bodyId;
        this.unfetched = length;
    }

    @Override
    public int read() {
        return fill() ? Byte.toUnsignedInt(chunk.get()) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        Objects.checkFromIndexSize(offset, length, target.length);
        if (length == 0) {
            return 0;
        }
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, chunk.remaining());
        chunk.get(target, offset, count);
        return count;
    }

    /** Takes the memory in one piece. A buffer that grew until the heap was full would fail other threads too. */
    @Override
    public byte[] readAllBytes() throws IOException {
        long length = chunk.remaining() + unfetched;
        long heap = Runtime.getRuntime().maxMemory();
        if (length > heap) {
            throw new BrokerException("The body has " + length + " bytes, and the whole heap only " + heap
                    + "; read it as an InputStream.");
        }
        var all = new byte[Math.toIntExact(length)];
        readNBytes(all, 0, all.length);
        return all;
    }

    @Override
    public int available() {
        return chunk.remaining();
    }

    private boolean fill() {
        if (!chunk.hasRemaining() && unfetched > 0) {
            byte[] bytes = dialogs.call(op -> op.storage().bodies().read(bodyId, nextChunk))
                    .orElseThrow(() -> new BrokerException("The body is no longer stored. One of over "
                            + Bodies.MAX_INLINE + " bytes must be read in the transaction that receives it."));
            chunk = ByteBuffer.wrap(bytes);
            unfetched -= bytes.length;
            nextChunk++;
        }
        return chunk.hasRemaining();
    }
}
