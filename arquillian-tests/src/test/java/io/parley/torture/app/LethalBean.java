package io.parley.torture.app;

import io.parley.BrokerConnection;
import io.parley.FailedMessage;
import io.parley.OnMessage;
import io.parley.ReceivedMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.ServerTransactions;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import javax.sql.DataSource;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Halts its JVM on one message, and enters the others in the books. Its queue allows each a single attempt. */
@ResourceAdapter("parley.rar")
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = LethalBean.QUEUE),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "3")
        })
public class LethalBean implements ServiceProgram {
    static final String QUEUE = "LethalQueue";

    private static final String SERVICE = Names.SITE + "/Lethal";
    private static final String HALT = "halt";

    @Resource(lookup = "java:/jdbc/parley")
    DataSource database;

    @OnMessage
    public void on(ReceivedMessage message) throws SQLException {
        if (message.headers().containsKey(HALT)) {
            Runtime.getRuntime().halt(1);
        }
        new Books(database).handled(List.of(Receiver.entry(message)));
    }

    /** Sends the lethal message, with innocent ones before it, behind it and beside it. */
    static void send(Books books, BrokerConnection connection) throws Exception {
        var random = ThreadLocalRandom.current();
        var post = new Post(books, random);
        String key = Names.SITE + " lethal";
        ServerTransactions.inTransaction(() -> {
            post.sendWithKey(connection, SERVICE, key, 2);
            connection
                    .channel(Names.CALLER, SERVICE, Names.CONTRACT)
                    .send(Letter.batch(Names.NOTE, Letter.newBatch(), 1, random)
                            .get(0)
                            .withKey(key)
                            .withHeader(HALT, "yes"));
            post.sendWithKey(connection, SERVICE, key, 2);
            post.sendWithKey(connection, SERVICE, Names.SITE + " bystander", 10);
        });
    }

    /** Discards the lethal message once it is a dead letter and the others have gone, and returns whether it did. */
    static boolean discard(BrokerConnection connection) {
        if (connection.admin().queueStatus(QUEUE).depth() > 0) {
            return false;
        }
        var ids = connection.admin().failures(QUEUE, 100).stream()
                .filter(failure -> failure.state() == FailedMessage.State.DEAD_LETTER
                        && failure.message().headers().containsKey(HALT))
                .map(FailedMessage::id)
                .toList();
        connection.admin().discard(ids);
        return !ids.isEmpty();
    }
}
