package io.parley.adoption.trial.quarkus;

import io.parley.Dialog;
import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import io.parley.adoption.trial.Trial;
import io.parley.standalone.StandaloneBroker;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.event.Startup;
import jakarta.inject.Inject;
import jakarta.transaction.Transactional;
import javax.sql.DataSource;

/** The trial as a bean of Quarkus. */
@ApplicationScoped
public class QuarkusTrial implements ServiceProgram {
    @Inject
    StandaloneBroker broker;

    @Inject
    DataSource pool;

    void start(@Observes Startup event) {
        broker.activate("Commands", this, 8);
        Trial.stopWhenTold(broker::close, pool);
    }

    @OnMessage
    public void obey(String command, Dialog dialog) throws Exception {
        trial().obey(command, dialog);
    }

    @OnMessage("Errand")
    @Leased(seconds = 5)
    public String runErrand(String note, ReceivedMessage message) throws Exception {
        return trial().runErrand(note, message);
    }

    @OnResult("Errand")
    public void report(String result, Dialog dialog) throws Exception {
        trial().report(result, dialog);
    }

    private Trial trial() {
        return new Trial(broker, pool::getConnection, this::apart);
    }

    @Transactional(Transactional.TxType.REQUIRES_NEW)
    void apart(Runnable work) {
        work.run();
    }
}
