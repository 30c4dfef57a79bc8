package io.parley.engine.transport;

import io.parley.BrokerException;
import io.parley.engine.model.Log;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.Reason;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.store.Store;
import io.parley.engine.transport.link.LinkEvents;
import io.parley.engine.transport.link.LinkPool;
import io.parley.engine.transport.link.LoginCheck;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps this server's socket as the endpoint's definition wants it. */
final class ListenerSocket {
    private record Place(String host, int port) {}

    private final TransportContext context;
    private final LinkEvents traffic;
    private @Nullable Place place;

    ListenerSocket(TransportContext context, LinkEvents traffic) {
        this.context = context;
        this.traffic = traffic;
    }

    /** Throws if the socket cannot be opened. */
    void follow(@Nullable Endpoint endpoint) {
        if (endpoint == null || endpoint.state() == Endpoint.State.STOPPED) {
            stop();
            return;
        }
        NetworkSettings settings = context.settings();
        var wanted = new Place(
                Objects.requireNonNullElse(endpoint.address(), settings.bindAddress()),
                Objects.requireNonNullElse(settings.port(), endpoint.port()));
        if (wanted.equals(place)) {
            return;
        }
        stop();
        Store store = context.store();
        var loginCheck = new LoginCheck(store::catalog, context::closed, context.security(), store.clock());
        try {
            var links = new LinkPool(
                    new InetSocketAddress(wanted.host, wanted.port),
                    loginCheck,
                    settings,
                    store.host().workers(),
                    traffic,
                    store.meters());
            context.setLinks(links);
            place = wanted;
            Log.LISTENING.log(
                    endpoint.name(), wanted.host + ":" + links.address().getPort());
        } catch (BrokerException e) {
            context.setNotListening(Reason.of(e));
            throw e;
        }
    }

    void stop() {
        Optional<LinkPool> open = context.links();
        context.setLinks(null);
        place = null;
        open.ifPresent(LinkPool::close);
    }
}
