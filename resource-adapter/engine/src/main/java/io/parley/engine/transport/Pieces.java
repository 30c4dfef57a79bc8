package io.parley.engine.transport;

import com.google.protobuf.UnsafeByteOperations;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.engine.dialog.Bodies;
import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Headers;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.store.messages.ChunkTable;
import io.parley.engine.transport.wire.Wire.Piece;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Turns messages into pieces, and back. A long body's fragments are its chunks, so neither end holds more than one. */
final class Pieces {
    static final int FRAGMENT = ChunkTable.CHUNK_LENGTH;

    private static final long MAX_BODY = Integer.MAX_VALUE;

    private Pieces() {}

    static Piece.Builder of(Payload payload, DialogPosition at, byte @Nullable [] data) {
        StoredBody body = payload.body();
        Piece.Builder piece = Piece.newBuilder()
                .setPosition(Packets.encode(at))
                .setType(payload.type())
                .setLength(body.length());
        if (data != null) {
            piece.setData(UnsafeByteOperations.unsafeWrap(data));
        }
        Optional.ofNullable(body.contentType()).ifPresent(piece::setContentType);
        Optional.ofNullable(body.charset()).ifPresent(piece::setCharset);
        Optional.ofNullable(payload.headers()).ifPresent(piece::setHeaders);
        Optional.ofNullable(payload.key()).ifPresent(piece::setKey);
        return piece.setNotBefore(payload.notBefore());
    }

    static DialogPosition start(Piece piece) {
        return Packets.decode(piece.getPosition());
    }

    static DialogPosition end(Piece piece) {
        return isLast(piece) ? start(piece).nextMessage() : start(piece).nextFragment();
    }

    static boolean isLast(Piece piece) {
        return offset(piece) + FRAGMENT >= piece.getLength();
    }

    static boolean isError(Piece piece) {
        return piece.getType().equals(MessageTypes.ERROR);
    }

    /** The message of which this is the last piece. */
    static Payload payload(Piece piece, @Nullable UUID chunksId) {
        var body = new StoredBody(
                piece.hasContentType() ? piece.getContentType() : null,
                piece.hasCharset() ? piece.getCharset() : null,
                piece.getLength(),
                chunksId,
                chunksId != null || piece.getLength() == 0
                        ? null
                        : piece.getData().toByteArray());
        return new Payload(
                piece.getType(),
                body,
                piece.hasHeaders() ? piece.getHeaders() : null,
                piece.hasKey() ? piece.getKey() : null,
                piece.getNotBefore());
    }

    /** Whether the piece is whole, and would fit the tables. */
    static boolean isWellFormed(Piece piece) {
        DialogPosition start = start(piece);
        return start.sequence() >= 0
                && start.sequence() < Long.MAX_VALUE
                && start.fragment() >= 0
                && piece.getLength() <= MAX_BODY
                && (start.fragment() == 0 || offset(piece) < piece.getLength())
                && piece.getData().size() == Math.min(FRAGMENT, piece.getLength() - offset(piece))
                && piece.getNotBefore() >= 0
                && (!isError(piece) || piece.getLength() <= Bodies.MAX_INLINE)
                && !piece.getType().equals(MessageTypes.DIALOG_TIMER)
                && Packets.fits(piece.getType(), 128)
                && Packets.fits(piece.getContentType(), 256)
                && Packets.fits(piece.getCharset(), 64)
                && Packets.fits(piece.getKey(), Message.MAX_KEY_LENGTH)
                && (!piece.hasHeaders() || areHeaders(piece.getHeaders()));
    }

    private static boolean areHeaders(String json) {
        try {
            return Packets.fits(json, 32_000) && !Headers.decode(json).isEmpty();
        } catch (RuntimeException e) {
            return false;
        }
    }

    private static long offset(Piece piece) {
        return (long) piece.getPosition().getFragment() * FRAGMENT;
    }
}
