package io.parley.it.console;

import static io.parley.it.app.Waits.eventually;
import static io.parley.it.console.Installation.ADMIN;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Distribution;
import io.parley.demo.server.Ports;
import io.parley.demo.server.Server;
import io.parley.demo.server.ServerSetup;
import io.parley.it.harness.Apps;
import io.parley.it.harness.SharedServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The consoles of two servers on one database. The second has only the adapter and the console. */
@Tag("postgresql-only")
class TwoServersIT extends WithConsole {
    @Test
    void eachShowsWhatWasDoneOnTheOther() throws Exception {
        console.application.execute(Apps.service("Veranda"));
        String id = console.burn("gumbo").getString("id");
        ServerSetup setup = ServerSetup.create(Distribution.ofBuild(), "second-console", Ports.free());
        setup.install(SharedServer.database());
        var porter = new Installation.User("porter", setup.addUser("porter", "parley-admin"));
        String root = setup.uri("/parley-console/").toString();

        try (var second = new Server(setup, ServerSetup.QUICK_JVM, line -> {})) {
            second.start();
            second.management().deploy(Installation.built("console", "parley-console.war"));

            console.post(ADMIN, "api/queues/pause", "{\"queue\": \"Veranda\"}");
            assertThat(console.get(porter, root + "audit").body()).contains("chef", "pause queue Veranda");

            assertThat(console.get(porter, root + "failures?queue=Kitchen").body())
                    .contains(id);
            assertThat(console.get(porter, root + "search?q=gumbo").body()).contains(id);
            eventually(
                    () -> assertThat(console.json("api/overview").asJsonObject().getJsonArray("servers"))
                            .hasSize(2));
            eventually(() -> assertThat(console.get(porter, root + "api/trends?queue=Kitchen&period=WEEK")
                            .body())
                    .containsPattern("\"enqueued\":[1-9]"));
            console.post(porter, root + "api/failures/discard", "{\"ids\": [\"" + id + "\"]}");
        }

        assertThat(console.get(ADMIN, "audit?text=porter").body()).contains("discard message " + id);
        assertThat(console.failuresOf("gumbo")).isEmpty();
    }
}
