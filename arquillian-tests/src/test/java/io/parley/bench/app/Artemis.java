package io.parley.bench.app;

import io.parley.it.app.ServerTransactions;
import jakarta.jms.BytesMessage;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.Destination;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The server's own JMS broker, with persistent messages, in one XA transaction with the database. */
final class Artemis implements Subject {
    private static final ConnectionFactory FACTORY = ServerTransactions.lookUp("java:/JmsXA");
    private static final Map<String, Destination> QUEUES = new ConcurrentHashMap<>();

    @Override
    public ApplicationTable rows() {
        return ApplicationTable.XA;
    }

    @Override
    public void send(String queue, int lane, int count) throws JMSException {
        for (int i = 0; i < count; i++) {
            send(queue(queue), null);
        }
    }

    @Override
    public void request() throws JMSException {
        send(queue("request"), queue("reply"));
    }

    private static Destination queue(String name) {
        return QUEUES.computeIfAbsent(name, any -> ServerTransactions.lookUp("java:/jms/" + name));
    }

    static void send(Destination queue, Destination replyTo) throws JMSException {
        try (JMSContext context = FACTORY.createContext()) {
            BytesMessage message = context.createBytesMessage();
            message.writeBytes(BODY);
            message.setJMSReplyTo(replyTo);
            context.createProducer()
                    .setDisableMessageID(true)
                    .setDisableMessageTimestamp(true)
                    .send(queue, message);
        }
    }
}
