package io.parley.engine.admin.watch;

import io.parley.Side;
import io.parley.engine.model.Reason;
import io.parley.engine.model.ServerReport.Passing;
import io.parley.engine.model.ServerReport.Peer;
import io.parley.engine.model.ServerReport.Refused;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.security.Principals;
import io.parley.engine.security.SecurityAudit;
import io.parley.engine.transport.Transport;
import io.parley.engine.transport.link.Link;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The transport's part of a server's report. */
record TransportReport(Transport transport, Principals principals, Catalog catalog) {
    private static final int MOST_FORWARDED = 200;
    private static final int MOST_REFUSALS = 10;
    private static final Set<SecurityAudit.Kind> REFUSALS = Set.of(
            SecurityAudit.Kind.LOGIN_REFUSED, SecurityAudit.Kind.MESSAGE_REFUSED, SecurityAudit.Kind.FORWARD_DROPPED);

    List<Peer> connections() {
        return transport.connections().stream()
                .map(this::peer)
                .sorted(Comparator.comparingLong(Peer::id))
                .toList();
    }

    List<Passing> forwarded() {
        return transport.forwarding().stream()
                .limit(MOST_FORWARDED)
                .map(it -> new Passing(
                        it.conversation(),
                        it.sender() == Side.INITIATOR,
                        it.fromService(),
                        it.toService(),
                        it.fromBroker(),
                        it.toBroker(),
                        it.nextAddress(),
                        it.position().sequence(),
                        it.position().fragment(),
                        it.hopsRemaining(),
                        it.sentAt().toEpochMilli()))
                .toList();
    }

    List<Refused> refusals() {
        Map<Reason, Refused> latest = new HashMap<>();
        transport.audit().events().stream()
                .filter(event -> REFUSALS.contains(event.kind()))
                .forEach(event -> latest.put(
                        event.reason(),
                        new Refused(
                                event.reason().number(),
                                event.reason().text(),
                                event.peer(),
                                event.time().toEpochMilli())));
        return latest.values().stream()
                .sorted(Comparator.comparingLong(Refused::at).reversed())
                .limit(MOST_REFUSALS)
                .toList();
    }

    private Peer peer(Link.Status status) {
        Link.Login login = status.login();
        int certificate = Optional.ofNullable(login.fingerprint())
                .flatMap(principals::withFingerprint)
                .map(known -> catalog.id(known.definition().key()))
                .orElse(0);
        return new Peer(
                login.id(),
                login.peer(),
                login.accepted(),
                login.broker(),
                login.fingerprint() != null,
                certificate,
                String.join(", ", login.principals()),
                login.time().toEpochMilli(),
                status.lastActivity().toEpochMilli(),
                status.packetsSent(),
                status.bytesSent(),
                status.packetsReceived(),
                status.bytesReceived(),
                status.sendFlowControlled(),
                status.receiveFlowControlled());
    }
}
