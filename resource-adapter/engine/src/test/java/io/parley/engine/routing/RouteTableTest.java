package io.parley.engine.routing;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.conformance.Proves;
import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.definition.QueueName;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Service;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RouteTableTest {
    private static final UUID HERE = UUID.randomUUID();
    private static final UUID EAST = UUID.randomUUID();
    private static final UUID WEST = UUID.randomUUID();
    private static final long NOW = 1_000_000;

    private final UUID conversation = UUID.randomUUID();
    private Catalog catalog = Catalog.empty(new BrokerIdentity(HERE, true, false));

    @Test
    @Proves("RTE-2")
    void matchingStopsAtTheFirstStepThatYieldsRoutes() {
        route("exact", "S", EAST);
        route("named", "S", null);
        route("any", null, null);
        assertThat(chosen("S", EAST)).isEqualTo("exact");
        assertThat(chosen("S", WEST)).isEqualTo("named");
        assertThat(chosen("S", null)).isEqualTo("named");
        assertThat(chosen("s", null)).isEqualTo("any");

        drop("named");
        assertThat(find("S", null)).isEqualTo(new NextHop.Remote(routeNamed("exact"), EAST));
        assertThat(chosen("S", WEST)).isEqualTo("any");

        drop("any");
        assertThat(find("S", HERE)).isInstanceOf(NextHop.Local.class);
        assertThat(find("S", WEST))
                .isInstanceOfSatisfying(
                        NextHop.None.class,
                        none -> assertThat(none.reason().number()).isEqualTo(9750));
    }

    @Test
    @Proves("RTE-3")
    void aMirrorComesFirstThenALocalServiceThenAnAddress() {
        route("tcp", "S", HERE);
        catalog = catalog.with(new Route("local", null, "S", HERE.toString(), null, Route.LOCAL, null));
        assertThat(chosen("S", HERE)).isEqualTo("tcp");

        catalog = catalog.with(new Service("S", null, QueueName.of("Q"), Set.of()));
        assertThat(find("S", HERE)).isInstanceOf(NextHop.Local.class);

        catalog = catalog.with(new Route("mirrored", null, "S", HERE.toString(), null, "TCP://a:1", "TCP://b:1"));
        assertThat(chosen("S", HERE)).isEqualTo("mirrored");
    }

    @Test
    @Proves("RTE-4")
    void localMeansThisBrokerAndNoOther() {
        catalog = catalog.with(Route.AUTO_CREATED_LOCAL);
        assertThat(find("S", null)).isInstanceOf(NextHop.Local.class);
        assertThat(find("S", HERE)).isInstanceOf(NextHop.Local.class);
        assertThat(find("S", EAST)).isInstanceOf(NextHop.None.class);
    }

    @Test
    @Proves("RTE-1")
    void anExpiredRouteIsPassedOver() {
        route("any", null, null);
        catalog = catalog.with(lasting(NOW + 1));
        assertThat(chosen("S", null)).isEqualTo("lasting");
        catalog = catalog.with(lasting(NOW));
        assertThat(chosen("S", null)).isEqualTo("any");
    }

    @Test
    @Proves({"RTE-3", "RTE-6"})
    void dialogsAreSpreadOverBrokersAndEqualRoutesCountOnce() {
        route("west", "S", WEST);
        for (int i = 0; i < 9; i++) {
            catalog = catalog.with(new Route("east" + i, null, "S", EAST.toString(), null, "TCP://east:4022", null));
        }
        var table = new RouteTable(catalog);
        int west = 0;
        for (int i = 0; i < 2000; i++) {
            UUID dialog = UUID.randomUUID();
            var way = (NextHop.Remote) table.find("S", null, dialog, NOW);
            assertThat(table.find("S", null, dialog, NOW)).isEqualTo(way);
            west += WEST.equals(way.broker()) ? 1 : 0;
        }
        assertThat(west).isBetween(800, 1200);
    }

    private static Route lasting(long expiry) {
        return new Route(
                "lasting", null, "S", null, new Route.Lifetime(60, Instant.ofEpochMilli(expiry)), "TCP://a:1", null);
    }

    private void route(String name, String service, UUID broker) {
        catalog = catalog.with(new Route(
                name, null, service, broker == null ? null : broker.toString(), null, "TCP://" + name + ":4022", null));
    }

    private void drop(String name) {
        catalog = catalog.without(ObjectKind.ROUTE.key(name));
    }

    private Route routeNamed(String name) {
        return catalog.find(ObjectKind.ROUTE.key(name), Route.class).orElseThrow();
    }

    private NextHop find(String service, UUID broker) {
        return new RouteTable(catalog).find(service, broker, conversation, NOW);
    }

    private String chosen(String service, UUID broker) {
        return ((NextHop.Remote) find(service, broker)).route().name();
    }
}
