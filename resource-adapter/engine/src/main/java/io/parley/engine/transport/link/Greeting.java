package io.parley.engine.transport.link;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.parley.engine.model.definition.Endpoint.Encryption;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** The first eight bytes each way, which settle the version and whether TLS follows. The connecting side begins. */
@SuppressWarnings("FutureReturnValueIgnored") // a failure closes the channel, which is where it is handled
final class Greeting extends ByteToMessageDecoder {
    private static final int LENGTH = 8;
    private static final int MAGIC = 0x50524C59; // PRLY
    private static final int VERSION = 1;
    private static final List<Encryption> CODES =
            List.of(Encryption.DISABLED, Encryption.SUPPORTED, Encryption.REQUIRED);

    private final Encryption own;
    private final boolean accepted;
    private final Consumer<Boolean> proceed;
    private boolean read;

    /** @param proceed is told whether to use TLS */
    Greeting(Encryption own, boolean accepted, Consumer<Boolean> proceed) {
        this.own = own;
        this.accepted = accepted;
        this.proceed = proceed;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        if (!accepted) {
            greet(context);
        }
        context.fireChannelActive();
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> out) {
        if (read) {
            in.skipBytes(in.readableBytes());
            return;
        }
        if (in.readableBytes() < LENGTH) {
            return;
        }
        read = true;
        int magic = in.readInt();
        int oldest = in.readUnsignedByte();
        int newest = in.readUnsignedByte();
        int code = in.readUnsignedByte();
        in.skipBytes(1);
        if (magic != MAGIC || code >= CODES.size()) {
            throw Refusal.corrupt("The peer does not speak Parley's protocol.");
        }
        if (accepted) {
            greet(context);
        }
        if (oldest > VERSION || newest < VERSION) {
            throw Refusal.login(
                    9751,
                    "The peer speaks versions " + oldest + " to " + newest
                            + " of the protocol, and this broker version " + VERSION + "; upgrade the older one.");
        }
        Set<Encryption> both = EnumSet.of(own, CODES.get(code));
        if (both.equals(EnumSet.of(Encryption.REQUIRED, Encryption.DISABLED))) {
            throw Refusal.login(
                    9751, "One endpoint has ENCRYPTION = REQUIRED and the other DISABLED; make them agree.");
        }
        proceed.accept(!both.equals(EnumSet.of(Encryption.DISABLED)));
        context.pipeline().remove(this);
    }

    private void greet(ChannelHandlerContext context) {
        context.writeAndFlush(Unpooled.buffer(LENGTH)
                .writeInt(MAGIC)
                .writeByte(VERSION)
                .writeByte(VERSION)
                .writeByte(CODES.indexOf(own))
                .writeByte(0));
    }
}
