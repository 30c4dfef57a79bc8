package io.parley.it.packaging;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerConnectionFactory;
import io.parley.MessageTypes;
import jakarta.annotation.PostConstruct;
import jakarta.ejb.Singleton;
import jakarta.ejb.Startup;
import jakarta.inject.Inject;

/** Sends while the application starts, which needs its definitions to be there. */
@Singleton
@Startup
public class StartupSender {
    @Inject
    BrokerConnectionFactory broker;

    @PostConstruct
    void start() {
        try (BrokerConnection connection = broker.createConnection()) {
            connection
                    .newDialog("EarVisitor", "EarGreeter")
                    .begin()
                    .send(MessageTypes.DEFAULT, Body.text("early bird"));
        }
    }
}
