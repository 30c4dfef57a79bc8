package io.parley.engine.admin.diagnose;

import io.parley.Diagnosis.Code;
import io.parley.Side;
import io.parley.engine.model.Handles;
import io.parley.engine.routing.NextHop;
import io.parley.engine.store.watch.DialogSurvey.Party;
import io.parley.engine.store.watch.DialogSurvey.Unsent;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows the way from service to service: for messages that wait, for dialogs yet to send, and for the pair that is asked about. */
record PathChecks(DiagnosisRun exam, ServiceChecks services, NetworkChecks network) {
    /** For this long a message may wait in the transmission queue with nothing known against it. */
    private static final long PATIENCE_MILLIS = 30_000;

    /** What the sides that send one way have in common. The path runs from the sender, whichever side that is. */
    private record Sender(DialogPath path, Side side, boolean linked, NextHop hop) {}

    PathChecks(DiagnosisRun exam) {
        this(exam, new ServiceChecks(exam), new NetworkChecks(exam));
    }

    void run() {
        Set<Sender> seen = new HashSet<>();
        exam.unsent.stream()
                .collect(
                        Collectors.groupingBy(unsent -> sender(unsent.side()), LinkedHashMap::new, Collectors.toList()))
                .forEach((sender, unsent) -> {
                    seen.add(sender);
                    waiting(sender, unsent);
                });
        Stream<Party> yetToSend = exam.sides.isEmpty()
                ? exam.survey.unlinked().stream().filter(exam::covers)
                : exam.sides.stream()
                        .filter(side -> !side.standing().farIsLocal() && side.canSend(exam.op.now()))
                        .map(Party::of);
        yetToSend.map(this::sender).filter(seen::add).forEach(sender -> follow(sender, 0));
        DialogPath asked = exam.path;
        if (asked == null) {
            services.contractsWithoutTarget();
        } else if (exam.sides.isEmpty() && seen.isEmpty()) {
            untried(asked);
        }
        network.run();
    }

    private void untried(DialogPath path) {
        if (services.source(path)) {
            var sender = new Sender(path, Side.INITIATOR, false, hop(path.to(), null, Handles.FIRST));
            follow(sender, 0);
            if (sender.hop instanceof NextHop.Remote) {
                network.binding(path);
            }
        } else if (exam.catalog.service(path.to()).isPresent()
                && exam.op.dialogs().routes(exam.catalog).endpoint().isPresent()) {
            services.localTarget(path, 0);
            network.sendGrant(path);
            if (!(hop(path.from(), null, Handles.FIRST) instanceof NextHop.Remote)) {
                services.noRoute(true, new DialogPath(path.to(), path.from(), path.contract(), null), Side.TARGET, "");
            }
        } else {
            services.unknown(true, path.from(), null, "dialogs are to begin from it");
            services.localTarget(path, 0);
        }
    }

    private Sender sender(Party side) {
        boolean linked = side.farIsLocal()
                || (Handles.side(side.handle()) == Side.TARGET
                        && exam.catalog.broker().id().equals(side.farBroker()));
        return new Sender(
                new DialogPath(exam.serviceName(side), side.farService(), side.contract(), side.farBroker()),
                Handles.side(side.handle()),
                linked,
                linked
                        ? new NextHop.Local()
                        : hop(side.farService(), side.farBroker(), Handles.conversationId(side.handle())));
    }

    private NextHop hop(String service, @Nullable UUID broker, UUID conversation) {
        return exam.op.dialogs().routes(exam.catalog).find(service, broker, conversation, exam.op.now());
    }

    /** Returns whether the definitions show what is wrong. */
    private boolean follow(Sender sender, long waiting) {
        if (sender.hop instanceof NextHop.None) {
            services.noRoute(
                    waiting > 0 || exam.path != null,
                    sender.path,
                    sender.side,
                    waiting > 0 ? ", and " + FindingText.waiting(waiting) + " for it" : "");
            return true;
        }
        if (sender.hop instanceof NextHop.Remote) {
            return network.endpointIsDown(waiting > 0 || exam.path != null);
        }
        return (!sender.linked && services.localTarget(sender.path, waiting))
                || exam.queueOf(sender.path.to())
                        .filter(queue -> !queue.enabled())
                        .isPresent();
    }

    private void waiting(Sender sender, List<Unsent> unsent) {
        long messages = unsent.stream().mapToLong(Unsent::messages).sum();
        if (follow(sender, messages) || !exam.catalog.broker().enabled()) {
            return;
        }
        String to = sender.path.to();
        List<Unsent> oldestFirst = unsent.stream()
                .sorted(Comparator.comparingLong(Unsent::oldestEnqueuedAt))
                .toList();
        Unsent oldest = oldestFirst.get(0);
        String problem = FindingText.waiting(messages) + " for service '" + to + "', the oldest for "
                + exam.ago(oldest.oldestEnqueuedAt());
        Optional<String> status = oldestFirst.stream()
                .map(Unsent::status)
                .filter(text -> !text.isEmpty())
                .findFirst();
        if (sender.hop instanceof NextHop.Remote remote && status.isPresent()) {
            network.held(remote.route(), problem, status.get());
        } else if (exam.op.now() - oldest.oldestEnqueuedAt() >= PATIENCE_MILLIS) {
            exam.warn(
                    Code.TRANSMISSION_HELD,
                    "service " + to,
                    problem
                            + status.map(text -> ": " + FindingText.ending(text))
                                    .orElse("."),
                    exam.cluster.servers().isEmpty()
                            ? "Start a server: held messages are delivered by its background work."
                            : "Watch whether sys.transmission_queue drains; if not, the servers' logs say why.");
        }
    }
}
