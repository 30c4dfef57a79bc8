package io.parley.engine.cluster;

import io.parley.engine.conformance.SharedDatabase;
import io.parley.engine.model.EngineSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Gate;
import io.parley.engine.testing.Logged;
import io.parley.engine.testing.TestDatabase;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;

/** Gives each test the suite's database, and stops the servers that joined it. */
@Timeout(300)
abstract class OnOneDatabase {
    protected TestDatabase database;
    protected final Gate gate = new Gate();
    protected final Logged log = new Logged();
    private final List<Member> members = new CopyOnWriteArrayList<>();

    abstract DatabaseKind kind();

    @BeforeEach
    void resetDatabase() {
        database = SharedDatabase.fresh(kind());
    }

    @AfterEach
    void stopServers() {
        try (log) {
            stopAll();
        }
    }

    protected Member join(String url, Duration poll) {
        return join(url, EngineSettings.DEFAULT.withPollInterval(poll));
    }

    protected Member join(String url, EngineSettings settings) {
        Member member = Member.join(database, url, settings);
        members.add(member);
        return member;
    }

    protected void stopAll() {
        gate.open();
        members.forEach(Member::close);
        members.clear();
    }

    protected List<String> ledger() {
        return database.column("SELECT entry FROM ledger");
    }
}
