package io.parley.bench.app;

import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageListener;

/** Takes one message at a time, and answers it if it asks for that. */
public class JmsBean implements MessageListener {
    @Override
    public void onMessage(Message message) {
        try {
            message.getBody(byte[].class);
            if (message.getJMSReplyTo() == null) {
                Meter.handle(ApplicationTable.XA, 1);
            } else {
                ApplicationTable.XA.insert(1);
                Artemis.send(message.getJMSReplyTo(), null);
            }
        } catch (JMSException e) {
            throw new IllegalStateException(e);
        }
    }
}
