package io.parley.examples.spring;

import io.parley.QueueReader;
import io.parley.examples.orders.CreditService;
import io.parley.examples.orders.Journal;
import io.parley.examples.orders.NewOrder;
import io.parley.examples.orders.OrderEntry;
import io.parley.examples.orders.OrderService;
import io.parley.examples.orders.OrdersResource;
import io.parley.examples.orders.PurchaseOrder;
import io.parley.examples.orders.WarehouseService;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.glassfish.jersey.server.ResourceConfig;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.autoconfigure.domain.EntityScan;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.stereotype.Component;
import org.springframework.transaction.annotation.Transactional;

/** The beans of the order example, with Spring's annotations in the place of those of EJB. The handlers are the same. */
@SpringBootApplication
@EntityScan(basePackageClasses = PurchaseOrder.class)
@Import(Journal.class)
public class OrdersApplication {
    @Component
    static class TransactionalOrderEntry extends OrderEntry {
        @Override
        @Transactional
        public String place(NewOrder wanted) {
            return super.place(wanted);
        }
    }

    @Component
    @Path("orders")
    @Produces(MediaType.APPLICATION_JSON)
    public static class Resource extends OrdersResource {}

    @Component
    @QueueReader("OrderQueue")
    static class Orders extends OrderService {}

    @Component
    @QueueReader("StockQueue")
    static class Stock extends WarehouseService {}

    @Component
    @QueueReader("CreditQueue")
    static class Credit extends CreditService {}

    public static void main(String[] arguments) {
        SpringApplication.run(OrdersApplication.class, arguments);
    }

    @Bean
    ResourceConfig resources() {
        return new ResourceConfig(Resource.class);
    }
}
