package io.parley.engine.transport.link;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelDuplexHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.parley.engine.model.Counter;
import io.parley.engine.model.Meters;

/** Counts what passes through a socket, with TLS, logins and heartbeats. */
@SuppressWarnings("FutureReturnValueIgnored") // it is the promise that was passed in
final class SocketCounter extends ChannelDuplexHandler {
    private final Meters meters;

    SocketCounter(Meters meters) {
        this.meters = meters;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object read) {
        count(Counter.TRANSPORT_READS, Counter.TRANSPORT_BYTES_RECEIVED, read);
        context.fireChannelRead(read);
    }

    @Override
    public void write(ChannelHandlerContext context, Object written, ChannelPromise promise) {
        count(Counter.TRANSPORT_WRITES, Counter.TRANSPORT_BYTES_SENT, written);
        context.write(written, promise);
    }

    private void count(Counter times, Counter bytes, Object data) {
        if (data instanceof ByteBuf buffer && buffer.isReadable()) {
            meters.add(times, 1);
            meters.add(bytes, buffer.readableBytes());
        }
    }
}
