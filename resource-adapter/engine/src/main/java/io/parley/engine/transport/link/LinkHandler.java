package io.parley.engine.transport.link;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.parley.engine.model.Reason;
import io.parley.engine.model.Trace;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.security.Credential;
import io.parley.engine.transport.wire.Wire;
import io.parley.engine.transport.wire.Wire.Frame;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** The life of one connection, from the greeting to its end. All of it runs on the connection's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // a failure closes the channel, which is where it is handled
final class LinkHandler extends SimpleChannelInboundHandler<Frame> {
    private static final int TIMEOUTS_OF_SILENCE = 3;
    private static final int TIMEOUTS_OF_IDLENESS = 6;

    private final LinkPool links;
    private final LoginCheck loginCheck;
    private final Channel channel;
    private final String peer;
    private final @Nullable Dialer dialer;
    private final Endpoint endpoint;
    private @Nullable X509Certificate certificate;
    private @Nullable Set<String> principals;
    private @Nullable Reason end;
    private volatile @Nullable Link link;
    private long heardAt = System.nanoTime();
    private long beatAt = heardAt;

    /** @param dialer null if the peer made the connection */
    LinkHandler(LinkPool links, Channel channel, String peer, @Nullable Dialer dialer) {
        this.links = links;
        this.loginCheck = links.loginCheck();
        this.channel = channel;
        this.peer = peer;
        this.dialer = dialer;
        this.endpoint = loginCheck.endpoint();
    }

    void install() {
        channel.pipeline()
                .addLast("greeting", new Greeting(endpoint.encryption(), dialer == null, this::greeted))
                .addLast(new Frames(() -> link != null), this);
    }

    Optional<Link> link() {
        return Optional.ofNullable(link);
    }

    /** Runs a step on the event loop, and ends the connection if it throws. */
    void later(Consumer<LinkHandler> step) {
        channel.eventLoop().execute(() -> {
            try {
                step.accept(this);
            } catch (RuntimeException e) {
                fail(e);
            }
        });
    }

    /** Ends a connection that is slow to log in, silent, idle, or no longer allowed. */
    void review() {
        long timeout = links.settings().timeout().toNanos();
        long now = System.nanoTime();
        Link open = link;
        if (open == null) {
            if (now - heardAt > timeout) {
                throw Refusal.login(9753, "The peer did not log in in time.");
            }
            return;
        }
        loginCheck.admit(certificate);
        if (!channel.config().isAutoRead()) {
            heardAt = now;
        }
        if (now - heardAt > TIMEOUTS_OF_SILENCE * timeout) {
            close(new Reason(9754, "The peer has fallen silent."));
        } else if (loginCheck.clock().millis() - open.lastActivity()
                > TIMEOUTS_OF_IDLENESS * links.settings().timeout().toMillis()) {
            close(new Reason(0, "The connection was idle."));
        } else if (!Objects.equals(endpoint.certificate(), loginCheck.endpoint().certificate())) {
            close(new Reason(0, "The endpoint's certificate has changed."));
        } else if (now - beatAt > timeout) {
            beatAt = now;
            write(Frame.newBuilder());
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof SslHandshakeCompletionEvent handshake) {
            if (handshake.isSuccess()) {
                later(LinkHandler::sayHello);
            } else {
                fail(handshake.cause());
            }
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, Frame frame) {
        Link open = link;
        if (end != null) {
            return;
        }
        if (frame.hasRefusal()) {
            close(new Reason(
                    frame.getRefusal().getNumber(),
                    "The peer refuses: " + frame.getRefusal().getText()));
        } else if (open == null) {
            logIn(frame);
        } else {
            heardAt = System.nanoTime();
            if (frame.hasPacket()) {
                open.received(frame.getPacket());
                links.traffic().arrived(open, frame.getPacket());
            }
        }
    }

    @Override
    public void channelWritabilityChanged(ChannelHandlerContext context) {
        if (channel.isWritable()) {
            links.traffic().roomFreed();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        close(new Reason(
                9754,
                "The peer closed the connection" + (link == null ? " during the login; its log says why." : ".")));
    }

    void close(Reason reason) {
        if (end == null) {
            end = reason;
            channel.close();
            links.forget(this);
            if (dialer != null) {
                dialer.ended(reason);
            } else {
                Trace.CONNECTION.emit("Closed", null, peer, reason);
            }
        }
    }

    private void greeted(boolean encrypted) {
        if (encrypted) {
            var tls = new SslHandler(loginCheck.tls(dialer == null, seen -> certificate = seen));
            tls.setHandshakeTimeoutMillis(0);
            channel.pipeline().addAfter("greeting", "tls", tls);
        } else {
            sayHello();
        }
    }

    private Set<String> sayHello() {
        if (principals == null) {
            principals = loginCheck.admit(certificate);
            write(Frame.newBuilder()
                    .setHello(Wire.Hello.newBuilder()
                            .setBroker(WireIds.bytes(
                                    loginCheck.catalog().get().broker().id()))));
        }
        return principals;
    }

    private void logIn(Frame frame) {
        Set<String> names = sayHello();
        if (frame.getHello().getBroker().size() != WireIds.LENGTH) {
            throw Refusal.corrupt("The peer's first frame is not a Hello.");
        }
        var login = new Link.Login(
                links.newId(),
                peer,
                dialer == null,
                WireIds.of(frame.getHello().getBroker()),
                certificate == null ? null : Credential.fingerprint(certificate),
                names,
                Instant.ofEpochMilli(loginCheck.clock().millis()));
        var opened = new Link(channel, login, loginCheck.clock());
        link = opened;
        heardAt = System.nanoTime();
        links.loggedIn(this, login);
        if (dialer != null) {
            dialer.connected(opened);
        }
    }

    private void fail(Throwable failure) {
        if (end != null) {
            return;
        }
        Refusal refusal = refusalIn(failure);
        if (refusal == null) {
            close(new Reason(9754, "The connection failed: " + failure));
            return;
        }
        loginCheck.security().audit().record(refusal.kind(), peer, null, refusal.reason());
        if (refusal.equals(failure) || channel.pipeline().get(SslHandler.class) == null) {
            Reason reason = refusal.reason();
            write(Frame.newBuilder()
                    .setRefusal(
                            Wire.Reason.newBuilder().setNumber(reason.number()).setText(reason.text())));
        }
        close(refusal.reason());
    }

    private @Nullable Refusal refusalIn(Throwable failure) {
        Refusal found = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Refusal refusal) {
                return refusal;
            }
            if (found == null && cause instanceof SSLException) {
                // The message of a record that is not TLS at all goes on to quote it.
                String text = String.valueOf(cause.getMessage()).replaceAll("[0-9a-f]{32,}", "...");
                found = link == null
                        ? Refusal.login(
                                9751,
                                "The TLS handshake failed (" + text
                                        + "); each side needs the other's certificate, and it must be valid.")
                        : Refusal.corrupt("A TLS record is damaged (" + text + ").");
            }
        }
        return found;
    }

    private void write(Frame.Builder frame) {
        channel.writeAndFlush(Frames.encode(frame.build()));
    }
}
