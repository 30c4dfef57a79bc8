package io.parley.examples.orders;

import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

/** Places orders and shows them. */
@Path("orders")
@RequestScoped
@Produces(MediaType.APPLICATION_JSON)
public class OrdersResource {
    private static final int PAGE = 200;

    @Inject
    OrderEntry orderEntry;

    @Inject
    Journal journal;

    @PersistenceContext
    EntityManager db;

    /** An order with the steps that the journal has for it. */
    public record OrderView(String number, NewOrder order, PurchaseOrder.Status status, List<String> steps) {}

    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    public Response place(@NotNull @Valid NewOrder wanted, @Context UriInfo request) {
        String number = orderEntry.place(wanted);
        return Response.created(request.getAbsolutePathBuilder().path(number).build())
                .entity(new OrderView(number, wanted, PurchaseOrder.Status.PLACED, List.of("placed")))
                .build();
    }

    /** The newest orders. */
    @GET
    @Transactional
    public List<OrderView> list() {
        return db
                .createQuery("select o from PurchaseOrder o order by o.placedAt desc", PurchaseOrder.class)
                .setMaxResults(PAGE)
                .getResultList()
                .stream()
                .map(this::view)
                .toList();
    }

    @GET
    @Path("{number}")
    @Transactional
    public OrderView show(@PathParam("number") String number) {
        PurchaseOrder order = db.find(PurchaseOrder.class, number);
        if (order == null) {
            throw new NotFoundException();
        }
        return view(order);
    }

    private OrderView view(PurchaseOrder order) {
        return new OrderView(order.number(), order.wanted(), order.status(), journal.steps(order.number()));
    }
}
