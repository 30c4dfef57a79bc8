package io.parley.engine.store.cluster;

import io.parley.BrokerException;
import io.parley.engine.store.Store;
import java.time.Duration;

/** Carries wake-ups through a table, for a database that cannot notify. It holds no connection between its looks. */
public final class PollingRelay extends ListeningRelay {
    // Together with the statements, these keep a wake-up within 250 ms.
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(125);
    private static final Duration BETWEEN_NOTICES = Duration.ofMillis(25);

    private final NoticeTable table;
    private boolean greeted;
    private long beatAt;

    public PollingRelay(Store store) {
        super(store, BETWEEN_NOTICES);
        this.table = new NoticeTable(store, server);
    }

    @Override
    protected void announce(Notice notice) {
        table.post(notice);
    }

    @Override
    protected void listenUntilClosed() throws InterruptedException {
        try {
            do {
                look();
            } while (pause(BETWEEN_LOOKS));
            table.post(Notice.of(Notice.Kind.BYE, server));
        } catch (BrokerException e) {
            // The datasource has gone first. The others forget a server that is silent.
        }
    }

    private void look() {
        try {
            if (!greeted) {
                table.deleteOld();
            }
            if (!greeted || System.nanoTime() - beatAt > Peers.HEARTBEAT.toNanos()) {
                table.post(Notice.of(greeted ? Notice.Kind.HERE : Notice.Kind.HELLO, server));
                greeted = true;
                beatAt = System.nanoTime();
            }
            boolean missedNews = false;
            for (Notice notice : table.read()) {
                missedNews |= peers.heard(notice);
            }
            peers.forgetTheSilent();
            if (missedNews) {
                table.post(Notice.lookAtEverything(server));
            }
            failureLog.succeeded();
        } catch (RuntimeException e) {
            if (isOpen()) {
                failureLog.failed(e);
            }
        }
    }
}
