package io.parley.adoption.shop;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.testing.TestBroker;
import io.parley.testing.TestPersistence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CheckoutTest {
    @RegisterExtension
    final TestBroker broker = TestBroker.fromClasspath().withBeans(Checkout.class, StockService.class);

    @Test
    void anOrderIsSavedAndAnswered() {
        broker.bean(Checkout.class).place(new Order("7", "teapot"));

        broker.deliver();

        assertThat(TestPersistence.entityManager(broker).find(Order.class, "7")).isNotNull();
        assertThat(broker.messages("OrderQueue").get(0).type()).isEqualTo("//shop/Reserved");
    }
}
