package io.parley.torture.app;

import io.parley.OnEnd;
import io.parley.OnError;
import io.parley.OnMessage;
import io.parley.OnTimer;
import io.parley.ReceivedMessage;
import jakarta.annotation.Resource;
import java.util.List;
import javax.sql.DataSource;

/** What the service programs share. */
public abstract class TortureProgram {
    @Resource(lookup = "java:/jdbc/parley")
    DataSource database;

    @OnMessage(Names.TURN)
    public void turn(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }

    @OnTimer
    public void timer(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }

    @OnEnd
    public void end(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }

    @OnError
    public void error(ReceivedMessage message) throws Exception {
        deliver(List.of(message));
    }

    void deliver(List<ReceivedMessage> messages) throws Exception {
        new Receiver(new Books(database)).deliver(messages);
    }
}
