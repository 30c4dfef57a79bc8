package io.parley.engine.store.postgres;

import io.parley.DialogState;
import io.parley.engine.model.Endpoint;
import io.parley.engine.model.Group;
import io.parley.engine.model.Signal;
import io.parley.engine.store.Columns;
import io.parley.engine.store.Row;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A side's terms and standing as one value. PostgreSQL sets up every column anew for each statement, which costs more
 * than finding the row. The layout is part of the schema: the fields in the order written here, as {@link DataOutputStream}
 * writes them, an id as two longs, and a flag before each that may be missing.
 */
final class PackedSides {
    static final String COLUMNS = "packed, " + Columns.COUNTERS + ", signal_kind";

    private PackedSides() {}

    /** Reads {@link #COLUMNS}. */
    static Endpoint read(Row row) {
        Endpoint side = unpack(Objects.requireNonNull(row.bytesOrNull()));
        var counters = new Endpoint.Counters(row.number(), row.number(), row.number());
        String signal = row.textOrNull();
        return new Endpoint(side.terms(), side.standing(), counters, signal == null ? null : Signal.valueOf(signal));
    }

    static byte[] pack(Endpoint side) {
        Endpoint.Terms terms = side.terms();
        Endpoint.Standing standing = side.standing();
        Group group = standing.group();
        String key = group == null ? null : group.key();
        var bytes = new ByteArrayOutputStream();
        try (var out = new DataOutputStream(bytes)) {
            writeId(out, terms.handle());
            out.writeInt(terms.serviceId());
            out.writeUTF(terms.contract());
            out.writeUTF(terms.farService());
            out.writeByte(terms.priority());
            out.writeLong(terms.expiresAt());
            out.writeBoolean(terms.encrypted());
            writeIdOrNull(out, side.groupId());
            out.writeBoolean(key != null);
            if (key != null) {
                out.writeUTF(key);
            }
            out.writeInt(standing.queueId());
            out.writeUTF(standing.state().name());
            writeIdOrNull(out, standing.farBroker());
            out.writeBoolean(standing.farIsLocal());
            out.writeBoolean(standing.transmitting());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The side without its counters and its signal. */
    static Endpoint unpack(byte[] packed) {
        try (var in = new DataInputStream(new ByteArrayInputStream(packed))) {
            var terms = new Endpoint.Terms(
                    readId(in),
                    in.readInt(),
                    in.readUTF(),
                    in.readUTF(),
                    in.readByte(),
                    in.readLong(),
                    in.readBoolean());
            UUID groupId = in.readBoolean() ? readId(in) : null;
            String key = in.readBoolean() ? in.readUTF() : null;
            var standing = new Endpoint.Standing(
                    groupId == null ? null : new Group(groupId, terms.serviceId(), key),
                    in.readInt(),
                    DialogState.valueOf(in.readUTF()),
                    in.readBoolean() ? readId(in) : null,
                    in.readBoolean(),
                    in.readBoolean());
            return new Endpoint(terms, standing, Endpoint.Counters.ZERO, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void writeIdOrNull(DataOutputStream out, @Nullable UUID id) throws IOException {
        out.writeBoolean(id != null);
        if (id != null) {
            writeId(out, id);
        }
    }

    private static void writeId(DataOutputStream out, UUID id) throws IOException {
        out.writeLong(id.getMostSignificantBits());
        out.writeLong(id.getLeastSignificantBits());
    }

    private static UUID readId(DataInputStream in) throws IOException {
        return new UUID(in.readLong(), in.readLong());
    }
}
