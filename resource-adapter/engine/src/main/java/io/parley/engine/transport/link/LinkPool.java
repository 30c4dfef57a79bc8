package io.parley.engine.transport.link;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.SocketChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.parley.BrokerException;
import io.parley.engine.host.Workers;
import io.parley.engine.model.Log;
import io.parley.engine.model.Meters;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.Reason;
import io.parley.engine.model.Trace;
import io.parley.engine.security.SecurityAudit;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One server's listening socket and connections, on two event loops that the host lends. */
@SuppressWarnings("FutureReturnValueIgnored") // a failure closes the channel, which is where it is handled
public final class LinkPool implements AutoCloseable {
    private static final int EVENT_LOOPS = 2;
    private static final int MAX_HANDSHAKES = 256;
    private static final int TICKS_PER_RETRY = 8;
    private static final WriteBufferWaterMark WATER_MARK = new WriteBufferWaterMark(256 * 1024, 1024 * 1024);

    // Heap buffers, since a pool of direct ones would outlive a redeployment in the host's threads.
    private static final UnpooledByteBufAllocator BUFFERS = new UnpooledByteBufAllocator(false);

    private final LoginCheck loginCheck;
    private final NetworkSettings settings;
    private final Workers workers;
    private final LinkEvents traffic;
    private final Meters meters;
    private final EventLoopGroup loops;
    private final Channel server;
    private final SecureRandom random = new SecureRandom();
    private final Set<LinkHandler> handlers = ConcurrentHashMap.newKeySet();
    private final Map<Long, Link> byId = new ConcurrentHashMap<>();
    private final Map<String, Dialer> dialers = new ConcurrentHashMap<>();
    private final Set<LinkHandler> strangers = new LinkedHashSet<>();

    /** Starts to listen, or throws. */
    public LinkPool(
            InetSocketAddress address,
            LoginCheck loginCheck,
            NetworkSettings settings,
            Workers workers,
            LinkEvents traffic,
            Meters meters) {
        this.meters = meters;
        this.loginCheck = loginCheck;
        this.settings = settings;
        this.workers = workers;
        this.traffic = traffic;
        Executor threads = loop -> workers.runLong("parley-network", loop);
        this.loops = new MultiThreadIoEventLoopGroup(EVENT_LOOPS, threads, NioIoHandler.newFactory());
        ChannelFuture bound = new ServerBootstrap()
                .group(loops)
                .channel(NioServerSocketChannel.class)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childHandler(initializer(this::accept))
                .bind(address)
                .awaitUninterruptibly();
        this.server = bound.channel();
        if (!bound.isSuccess()) {
            close();
            throw new BrokerException(
                    9748,
                    "The endpoint cannot listen on " + NetUtil.toSocketAddressString(address) + " (" + bound.cause()
                            + "); free the port, or set listenerPort for this server.");
        }
        long tick = Math.max(20, Math.min(250, settings.firstRetry().toMillis() / TICKS_PER_RETRY));
        loops.scheduleWithFixedDelay(traffic::tick, tick, tick, TimeUnit.MILLISECONDS);
        loops.scheduleWithFixedDelay(this::review, 1, 1, TimeUnit.SECONDS);
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) server.localAddress();
    }

    public Dialer dialer(String address) {
        return dialers.computeIfAbsent(address, any -> new Dialer(this, address));
    }

    public Optional<Link> withId(long id) {
        return Optional.ofNullable(byId.get(id));
    }

    public List<Link.Status> connections() {
        return byId.values().stream().map(Link::status).toList();
    }

    /** The addresses that have been tried. */
    public List<Dialer.Status> addresses() {
        return dialers.values().stream().map(Dialer::status).toList();
    }

    /** The definitions have changed: some peers may no longer be welcome, and others may be worth another try. */
    public void reconsider() {
        review();
        dialers.values().forEach(Dialer::retrySoon);
    }

    @Override
    public void close() {
        loops.shutdownGracefully(0, 2, TimeUnit.SECONDS).awaitUninterruptibly(10, TimeUnit.SECONDS);
    }

    LoginCheck loginCheck() {
        return loginCheck;
    }

    NetworkSettings settings() {
        return settings;
    }

    Workers workers() {
        return workers;
    }

    LinkEvents traffic() {
        return traffic;
    }

    /** One that a peer cannot guess, since it steers answers through a forwarder. */
    long newId() {
        return random.nextLong();
    }

    void connect(InetSocketAddress resolved, String address, Dialer dialer) {
        var made = new AtomicReference<LinkHandler>();
        new Bootstrap()
                .group(loops)
                .channel(NioSocketChannel.class)
                .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int)
                        settings.timeout().toMillis())
                .handler(initializer(channel -> made.set(open(channel, address, dialer))))
                .connect(resolved)
                .addListener(attempt -> {
                    if (!attempt.isSuccess()) {
                        LinkHandler handler = made.get();
                        Consumer<Reason> end = handler == null ? dialer::ended : handler::close;
                        end.accept(new Reason(
                                9753,
                                "The peer cannot be reached: " + attempt.cause().getMessage()));
                    }
                });
    }

    void loggedIn(LinkHandler handler, Link.Login login) {
        synchronized (strangers) {
            strangers.remove(handler);
        }
        handler.link().ifPresent(link -> byId.put(link.id(), link));
        if (login.accepted() && addresses().stream().anyMatch(address -> address.failure() != null)) {
            // It may be a peer that was down, and whose messages will want answers.
            dialers.values().forEach(Dialer::retrySoon);
            traffic.reachabilityChanged();
        }
        if (login.fingerprint() == null) {
            Log.PLAIN_TEXT.log(login.peer());
        }
        loginCheck
                .security()
                .audit()
                .record(
                        SecurityAudit.Kind.LOGIN_ACCEPTED,
                        login.peer(),
                        null,
                        new Reason(
                                0,
                                "Broker " + login.broker() + " logged in as "
                                        + (login.principals().isEmpty()
                                                ? "public"
                                                : String.join(", ", login.principals()))
                                        + "."));
    }

    void forget(LinkHandler handler) {
        handlers.remove(handler);
        handler.link().ifPresent(link -> byId.remove(link.id()));
        synchronized (strangers) {
            strangers.remove(handler);
        }
    }

    // The oldest handshake gives way, so that connections which only sit there cannot keep a real peer out.
    private void accept(SocketChannel channel) {
        String peer = NetUtil.toSocketAddressString(channel.remoteAddress());
        Trace.CONNECTION.emit("Accept", null, peer, "");
        LinkHandler handler = open(channel, peer, null);
        synchronized (strangers) {
            strangers.add(handler);
            if (strangers.size() > MAX_HANDSHAKES) {
                LinkHandler oldest = strangers.iterator().next();
                strangers.remove(oldest);
                oldest.later(any -> {
                    throw Refusal.login(9753, "More than " + MAX_HANDSHAKES + " connections have yet to log in.");
                });
            }
        }
    }

    private LinkHandler open(SocketChannel channel, String peer, @Nullable Dialer dialer) {
        channel.config().setTcpNoDelay(true).setAllocator(BUFFERS).setWriteBufferWaterMark(WATER_MARK);
        channel.pipeline().addLast(new SocketCounter(meters));
        var handler = new LinkHandler(this, channel, peer, dialer);
        handlers.add(handler);
        handler.install();
        return handler;
    }

    private void review() {
        try {
            handlers.forEach(handler -> handler.later(LinkHandler::review));
        } catch (RejectedExecutionException e) {
            // The event loops are stopping, and close every connection.
        }
    }

    private static ChannelInitializer<SocketChannel> initializer(Consumer<SocketChannel> setUp) {
        return new ChannelInitializer<>() {
            @Override
            protected void initChannel(SocketChannel channel) {
                setUp.accept(channel);
            }
        };
    }
}
