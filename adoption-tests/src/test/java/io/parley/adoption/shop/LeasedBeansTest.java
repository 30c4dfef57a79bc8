package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.Leased;
import io.parley.MessageTypes;
import io.parley.OnMessage;
import io.parley.ServiceProgram;
import io.parley.testing.TestBroker;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.TransactionAttribute;
import jakarta.ejb.TransactionAttributeType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The test kit refuses the leased beans that a server would. */
class LeasedBeansTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromScript("""
            CREATE QUEUE Careless; CREATE SERVICE Careless ON QUEUE Careless ([DEFAULT]);
            CREATE QUEUE Careful; CREATE SERVICE Careful ON QUEUE Careful ([DEFAULT]);""").withBeans(Careless.class, Careful.class);

    @MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Careless"))
    public static class Careless implements ServiceProgram {
        @OnMessage
        @Leased
        public void call() {}
    }

    @MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Careful"))
    public static class Careful implements ServiceProgram {
        @OnMessage
        @Leased
        @TransactionAttribute(TransactionAttributeType.NOT_SUPPORTED)
        public void call() {}
    }

    private void send(String service) {
        broker.createConnection().channel(service, service, "DEFAULT").send(MessageTypes.DEFAULT, Body.empty());
    }

    @Test
    void aLeasedHandlerThatWouldRunInATransactionFailsTheTest() {
        send("Careless");

        assertThatThrownBy(broker::deliver)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("@TransactionAttribute(NOT_SUPPORTED)");
        assertThat(broker.messages("Careless")).hasSize(1);
    }

    @Test
    void oneThatAsksForNoneIsCalled() {
        send("Careful");

        broker.deliver();

        assertThat(broker.messages("Careful")).isEmpty();
        assertThat(broker.failures()).isEmpty();
    }
}
