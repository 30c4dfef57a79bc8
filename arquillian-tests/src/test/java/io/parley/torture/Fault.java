package io.parley.torture;

import io.parley.demo.server.ProcessWait;
import io.parley.engine.transport.FaultyProxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import java.util.stream.Stream;

/** What is done to a running rig. Each but a kill is over, and undone, when it returns; nothing is restarted for the broker's sake. */
enum Fault {
    /** The server starts again at once, while other faults follow. */
    KILL {
        @Override
        boolean inflict(Rig rig, Node node, long millis) {
            node.kill();
            node.start();
            return true;
        }
    },
    CRASH_DATABASE {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            rig.database().crash();
            Thread.sleep(millis / 2);
            rig.database().restart();
            return true;
        }
    },
    /** Derby has no socket, so there the server destroys all the pool's connections, those in use too. */
    CUT_DATABASE {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            Optional<Node.Wire> wire = node.toDatabase();
            if (wire.isPresent()) {
                return cut(List.of(wire.get()), millis);
            }
            node.management().run("/subsystem=datasources/data-source=parley-derby", "flush-all-connection-in-pool");
            return true;
        }
    },
    /** The other broker loses this server or, if it was not using it, both lose each other. */
    CUT_PEER {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            List<Node> nodes = node.fromPeer().isInUse() ? List.of(node) : rig.nodes();
            return cut(nodes.stream().map(Node::fromPeer).toList(), millis);
        }
    },
    /** Bytes between the brokers are dropped, delayed, repeated and altered. */
    GARBLE_PEERS {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            var proxies =
                    rig.nodes().stream().map(any -> any.fromPeer().proxy()).toList();
            IntSupplier done =
                    () -> proxies.stream().mapToInt(proxy -> proxy.faultCount()).sum();
            int before = done.getAsInt();
            proxies.forEach(proxy -> proxy.faults(0.3));
            Thread.sleep(millis);
            proxies.forEach(proxy -> proxy.faults(0));
            return done.getAsInt() > before;
        }
    },
    EXHAUST_POOL {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            node.call("exhaust", millis + 1000);
            return true;
        }
    },
    TIME_OUT {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            return Boolean.parseBoolean(node.call("time-out"));
        }
    },
    /** The shared database is out of reach when the application comes back, until the adapter says that it is waiting. */
    REDEPLOY_APPLICATION {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            String application = "/deployment=" + Node.APPLICATION;
            node.management().run(application, "undeploy");
            node.toDatabase().ifPresent(Node.Wire::cut);
            int waits = node.waitsForDatabase();
            CompletableFuture<?> deployed =
                    Background.start(() -> node.management().run(application, "deploy"));
            ProcessWait.await("the deployment", () -> deployed.isDone() || node.waitsForDatabase() > waits);
            node.toDatabase().ifPresent(Node.Wire::mend);
            deployed.join();
            return true;
        }
    },
    REDEPLOY_ADAPTER {
        @Override
        boolean inflict(Rig rig, Node node, long millis) {
            node.management().run("/deployment=parley.rar", "redeploy");
            return true;
        }
    },
    /** The server's connections to its database, and all between the brokers, are never heard of again, nor closed. */
    SILENCE {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            var proxies = Stream.concat(
                            node.toDatabase().stream(), rig.nodes().stream().map(Node::fromPeer))
                    .map(Node.Wire::proxy)
                    .toList();
            proxies.forEach(FaultyProxy::silence);
            var open = new OpenTransactions(rig);
            Thread.sleep(millis);
            proxies.forEach(FaultyProxy::endSilence);
            open.awaitEnd();
            return true;
        }
    },
    /** It stays frozen until the other servers have ended its transactions, if there are others. */
    FREEZE_SERVER {
        @Override
        @SuppressWarnings("try")
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            try (var frozen = Frozen.freeze(node.process())) {
                var open = new OpenTransactions(rig);
                Thread.sleep(millis);
                boolean holdsLocks = open.remain();
                if (holdsLocks && rig.cluster().size() > 1) {
                    open.awaitEnd();
                }
                return holdsLocks;
            }
        }
    },
    FREEZE_DATABASE {
        @Override
        @SuppressWarnings("try")
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            try (var frozen = Frozen.freeze(rig.database().process())) {
                Thread.sleep(PAST_TIME_OUTS_MILLIS + millis);
            }
            return true;
        }
    },
    /** Each server that dies of it is started again, until the message is a dead letter. */
    LETHAL_MESSAGE {
        @Override
        boolean inflict(Rig rig, Node node, long millis) throws Exception {
            List<Node> servers = rig.cluster().contains(node) ? rig.cluster() : List.of(node);
            // The answer may die with the server.
            Background.start(() -> node.call("send-lethal"));
            int deaths = 0;
            boolean discarded = false;
            Instant giveUp = Instant.now().plus(LETHAL_PATIENCE);
            while (!discarded || !servers.stream().allMatch(Node::isRunning)) {
                if (Instant.now().isAfter(giveUp)) {
                    throw new IllegalStateException("The lethal message is not over after " + deaths + " deaths");
                }
                for (Node server : servers) {
                    deaths += server.startIfDead() ? 1 : 0;
                }
                discarded = discarded || servers.stream().anyMatch(Node::discardsLethalMessage);
                Thread.sleep(millis / 4);
            }
            ProgressLog.say("The lethal message is a dead letter after %d deaths", deaths);
            return deaths > 0;
        }
    };

    /** Those of the connections that listen and watch. */
    private static final long PAST_TIME_OUTS_MILLIS = 16_000;

    private static final Duration LETHAL_PATIENCE = Duration.ofMinutes(6);

    /** Returns whether it struck anything. */
    abstract boolean inflict(Rig rig, Node node, long millis) throws Exception;

    /** Whether it starts something afresh, and so could hide that an earlier fault had stopped it for good. */
    boolean heals() {
        return this == KILL || this == REDEPLOY_APPLICATION || this == REDEPLOY_ADAPTER;
    }

    /** Whether recovery takes many seconds, during which another fault could do the broker's work for it. */
    boolean isSlow() {
        return this == SILENCE || this == FREEZE_SERVER || this == FREEZE_DATABASE || this == LETHAL_MESSAGE;
    }

    List<Node> victims(Rig rig) {
        return this == SILENCE || this == FREEZE_SERVER ? rig.cluster() : rig.nodes();
    }

    boolean strikesOneServer() {
        return this != CRASH_DATABASE && this != FREEZE_DATABASE && this != GARBLE_PEERS;
    }

    private static boolean cut(List<Node.Wire> wires, long millis) throws InterruptedException {
        boolean inUse = wires.stream().anyMatch(Node.Wire::isInUse);
        wires.forEach(Node.Wire::cut);
        Thread.sleep(millis);
        wires.forEach(Node.Wire::mend);
        return inUse;
    }
}
