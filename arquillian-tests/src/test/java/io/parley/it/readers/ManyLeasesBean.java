package io.parley.it.readers;

import io.parley.Leased;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.it.app.Waits;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import java.util.concurrent.CountDownLatch;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Each leased call waits until all have begun. */
@MessageDriven(
        activationConfig = {
            @ActivationConfigProperty(propertyName = "queue", propertyValue = "Crowd"),
            @ActivationConfigProperty(propertyName = "maxReaders", propertyValue = "" + ManyLeasesBean.SIZE)
        })
@ResourceAdapter("parley.rar")
public class ManyLeasesBean implements ServiceProgram {
    static final int SIZE = 1000;
    static final CountDownLatch TO_COME = new CountDownLatch(SIZE);

    @OnMessage
    @Leased(seconds = 600)
    @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
    public void call() throws Exception {
        TO_COME.countDown();
        Waits.pass(TO_COME);
    }
}
