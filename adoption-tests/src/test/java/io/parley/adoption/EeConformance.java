package io.parley.adoption;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.parley.adoption.trial.PoolCheck;
import io.parley.adoption.trial.Trial;
import io.parley.adoption.trial.ee.HurriedBean;
import io.parley.adoption.trial.ee.OwnTransaction;
import io.parley.adoption.trial.ee.TrialBean;
import io.parley.adoption.trial.ee.TrialProgram;
import io.parley.demo.server.EeServer;
import io.parley.demo.server.HostProcess;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.postgresql.xa.PGXADataSource;

/** What a Jakarta EE server must do beyond other hosts, with the one parley.rar and the same classes. */
abstract class EeConformance extends HostConformance {
    private static final String SCRIPT = "WEB-INF/classes/META-INF/broker/trial.sql";

    EeServer server;
    Path folder;

    abstract EeServer newServer(Map<String, String> database) throws Exception;

    @Override
    void start(Path work) throws Exception {
        folder = work;
        server = newServer(database.installSettings());
        server.start();
        assertDeployed(trial(""));
    }

    @Override
    void restart() throws Exception {
        server.start();
    }

    @Override
    HostProcess running() {
        return server.running();
    }

    @Override
    void stopBroker() throws Exception {
        server.undeploy(folder.resolve("trial.war"));
        server.removeAdapter();
        server.deploy(new War().with(PoolCheck.class, Trial.class).write(folder.resolve("pool.war")));
    }

    @Override
    void stopHost() throws IOException {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void aRedeploymentAppliesTheChangedScriptAndReadsOn() throws Exception {
        assertDeployed(trial("CREATE QUEUE Added;"));
        ask("note redeployed");

        assertDoneOnce("redeployed");
        assertThat(connection.queue("Added").peek(1)).isEmpty();
    }

    @Test
    void aSecondResourceIsRefusedAndNothingCommits() {
        assertThat(deadLetter("Trial", "straddle both").reason()).contains("second datasource");

        assertNotDone("straddled");
    }

    @Test
    void theConsoleShowsTheBrokerToItsOperatorsOnly() throws Exception {
        String password = server.addOperator("operator");
        Path console = Files.copy(Archive.file("parley-console.war"), folder.resolve("parley-console.war"));
        assertDeployed(console);
        try {
            String login = "Basic "
                    + Base64.getEncoder().encodeToString(("operator:" + password).getBytes(StandardCharsets.UTF_8));

            assertThat(get("", "Basic eDp5").statusCode()).isEqualTo(401);
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(get("", login).body()).contains("Commands"));
            for (String page : List.of(
                    "queue?name=Commands",
                    "dialogs",
                    "failures",
                    "transmission",
                    "map",
                    "definitions",
                    "assets/htmx.js")) {
                assertThat(get(page, login).statusCode()).as(page).isEqualTo(200);
            }
            var operator = new CommandRunner(
                    folder,
                    Map.of(
                            "PARLEY_SERVER",
                            server.uri("/parley-console").toString(),
                            "PARLEY_USER",
                            "operator",
                            "PARLEY_PASSWORD",
                            password));
            assertThat(operator.run(Archive.parley() + "parley pause Replies; parley resume Replies; parley status"))
                    .contains("Commands");
        } finally {
            server.undeploy(console);
        }
    }

    /** Gives an application {@code java:app/jdbc/other}, which is XA. */
    War withSecondDatasource(War war) throws Exception {
        return war.withWebXml("<data-source><name>java:app/jdbc/other</name>"
                        + "<class-name>org.postgresql.xa.PGXADataSource</class-name>"
                        + "<url>" + database.url().replace("&", "&amp;") + "</url></data-source>")
                .withLibraryOf(PGXADataSource.class);
    }

    void assertDeployed(Path war) throws Exception {
        assertThat(server.deploy(war)).doesNotContain("failed", "[ERROR");
    }

    private Path trial(String moreDefinitions) throws Exception {
        return withSecondDatasource(new War())
                .with(Trial.class, TrialProgram.class, TrialBean.class, HurriedBean.class, OwnTransaction.class)
                .with(SCRIPT, Project.trialScript() + moreDefinitions)
                .write(folder.resolve("trial.war"));
    }

    private HttpResponse<String> get(String page, String login) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(server.uri("/parley-console/" + page))
                .header("Authorization", login)
                .build();
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .proxy(HttpClient.Builder.NO_PROXY)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofString());
    }
}
