package io.parley.torture.app;

import io.parley.it.app.ServerTransactions;
import jakarta.transaction.Status;
import jakarta.transaction.Synchronization;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** When each kind of work last committed on this server. */
final class Pulse {
    static final String SENDING = "sending";

    private static final String REMOTE = "messages from " + Names.PEER;
    private static final List<String> KINDS = Stream.concat(
                    Stream.of(SENDING, REMOTE),
                    Stream.of("Caller", "Bulk", "Single", "Grouped", "Pulled", "Leased")
                            .map(name -> Names.SITE + "/" + name))
            .toList();
    private static final Map<String, Long> LAST = new ConcurrentHashMap<>();

    private Pulse() {}

    static void beat(String kind) {
        LAST.put(kind, System.nanoTime());
    }

    static void beatAtCommit(String service, boolean remote) throws Exception {
        ServerTransactions.manager().getTransaction().registerSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                if (status == Status.STATUS_COMMITTED) {
                    beat(service);
                    if (remote) {
                        beat(REMOTE);
                    }
                }
            }
        });
    }

    /** The kinds that have not committed for so long. */
    static List<String> still(Duration period) {
        long since = System.nanoTime() - period.toNanos();
        return KINDS.stream()
                .filter(kind -> LAST.getOrDefault(kind, since) - since <= 0)
                .toList();
    }
}
