package io.parley.engine.transport.link;

import io.parley.engine.model.Log;
import io.parley.engine.model.Reason;
import io.parley.engine.model.Trace;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps a connection to one address while it is wanted, and backs off while there is none to be had. */
public final class Dialer {
    private static final Pattern ADDRESS = Pattern.compile("(?i)TCP://\\[?(.+?)]?:(\\d{1,5})/?");

    /**
     * How an address stands.
     *
     * @param failure why the last attempt to connect failed; null if it did not
     */
    public record Status(
            String address, boolean connected, @Nullable Reason failure, int failures, Instant nextAttempt) {}

    private final LinkPool links;
    private final String address;
    private @Nullable Link link;
    private @Nullable Reason failure;
    private boolean connecting;
    private int failures;
    private long nextAttempt;

    Dialer(LinkPool links, String address) {
        this.links = links;
        this.address = address;
    }

    /** The connection. If there is none, and it is time, starts to make one. */
    public synchronized Optional<Link> link() {
        if (link == null && !connecting && now() >= nextAttempt) {
            connecting = true;
            try {
                // On a worker, because looking a name up blocks.
                links.workers().run("parley-connect", this::connect);
            } catch (RejectedExecutionException e) {
                connecting = false;
            }
        }
        return Optional.ofNullable(link);
    }

    public synchronized Status status() {
        return new Status(address, link != null, failure, failures, Instant.ofEpochMilli(nextAttempt));
    }

    synchronized void retrySoon() {
        nextAttempt = 0;
    }

    void connected(Link opened) {
        Trace.CONNECTION.emit("Connected", null, address, "");
        synchronized (this) {
            if (failure != null) {
                Log.PEER_REACHED.log(address);
            }
            link = opened;
            failure = null;
            failures = 0;
            connecting = false;
        }
        links.traffic().reachabilityChanged();
    }

    void ended(Reason reason) {
        boolean news;
        synchronized (this) {
            news = link != null;
            Trace.CONNECTION.emit(news ? "Closed" : "Connect Failed", null, address, reason);
            if (news) {
                nextAttempt = now() + links.settings().backOff(0) / 10;
            } else {
                var failed = new Reason(reason.number(), "No connection to " + address + ". " + reason.text());
                news = !failed.equals(failure);
                if (failure == null) {
                    Log.PEER_UNREACHABLE.log(failed);
                }
                failure = failed;
                nextAttempt = now() + links.settings().backOff(failures++);
            }
            link = null;
            connecting = false;
        }
        if (news) {
            links.traffic().reachabilityChanged();
        }
    }

    private void connect() {
        Trace.CONNECTION.emit("Connecting", null, address, "");
        try {
            Matcher parts = ADDRESS.matcher(address);
            if (!parts.matches()) {
                ended(new Reason(9744, "The address is not of the form TCP://host:port."));
                return;
            }
            var resolved = new InetSocketAddress(parts.group(1), Integer.parseInt(parts.group(2)));
            if (resolved.isUnresolved()) {
                ended(new Reason(9783, "The host name is not known."));
            } else {
                links.connect(resolved, address, this);
            }
        } catch (RuntimeException e) {
            ended(new Reason(9753, String.valueOf(e.getMessage())));
        }
    }

    private long now() {
        return links.loginCheck().clock().millis();
    }
}
