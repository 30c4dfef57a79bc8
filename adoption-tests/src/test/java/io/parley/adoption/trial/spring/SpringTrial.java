package io.parley.adoption.trial.spring;

import io.parley.BrokerConnectionFactory;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.QueueReader;
import io.parley.ReceivedMessage;
import io.parley.adoption.trial.Trial;
import javax.sql.DataSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Propagation;
import org.springframework.transaction.annotation.Transactional;

/** The trial as Spring beans. */
@Configuration
public class SpringTrial {
    @Component
    @QueueReader("Commands")
    public static class Commands {
        @Autowired
        Trial trial;

        @OnMessage
        public void obey(String command, Dialog dialog) throws Exception {
            trial.obey(command, dialog);
        }

        @OnMessage("Errand")
        @Leased(seconds = 5)
        public String runErrand(String note, ReceivedMessage message) throws Exception {
            return trial.runErrand(note, message);
        }

        @OnResult("Errand")
        public void report(String result, Dialog dialog) throws Exception {
            trial.report(result, dialog);
        }
    }

    @Component
    @QueueReader(value = "Hurried", transactionTimeout = 2)
    public static class Hurried extends Commands {}

    @Component
    public static class Apart {
        @Transactional(propagation = Propagation.REQUIRES_NEW)
        public void run(Runnable work) {
            work.run();
        }
    }

    @Bean
    Trial trial(BrokerConnectionFactory broker, DataSource pool, Apart apart, ConfigurableApplicationContext context) {
        Trial.stopWhenTold(
                () -> {
                    context.stop();
                    ((DefaultListableBeanFactory) context.getBeanFactory()).destroySingleton("parleyBroker");
                },
                pool);
        return new Trial(broker, new TransactionAwareDataSourceProxy(pool)::getConnection, apart::run);
    }
}
