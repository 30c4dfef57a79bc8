package io.parley.it.packaging;

import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.demo.server.Management;
import io.parley.engine.testing.SecondResource;
import io.parley.it.app.InWildFly;
import io.parley.it.app.ServerTransactions;
import io.parley.it.harness.Apps;
import io.parley.it.harness.Databases;
import io.parley.it.harness.Footprint;
import io.parley.it.harness.Remote;
import io.parley.it.harness.SharedServer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import org.jboss.dmr.ModelNode;
import org.jboss.shrinkwrap.api.Archive;
import org.jboss.shrinkwrap.api.ShrinkWrap;
import org.jboss.shrinkwrap.api.exporter.ExplodedExporter;
import org.jboss.shrinkwrap.api.spec.EnterpriseArchive;
import org.jboss.shrinkwrap.api.spec.JavaArchive;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The adapter beside an application and inside one, and where it finds the definitions. */
@InWildFly
@Tag("derby-only")
class PackagingIT {
    private final Management server = SharedServer.management();
    private final List<String> deployed = new ArrayList<>();

    @AfterEach
    void undeploy() {
        Collections.reverse(deployed);
        deployed.forEach(server::undeploy);
        deployed.clear();
    }

    @Test
    void besideAnEjbJarThatDoesNotUseCdi() {
        deploy(Apps.jar("greeter", Apps.service("Greeter"), AdapterBesideBean.class));
        Remote visitor = deployWar(Apps.war("visitor", Apps.service("Visitor")));

        visitor.send("Visitor", "Greeter", "jar");
        assertThat(visitor.receive("Visitor")).isEqualTo("Hello jar");
    }

    @Test
    void aWarsScriptsAreFoundInEachMetaInfAndFilledFromSystemProperties() {
        server.setProperty("packaging.name", "FromProperty");
        Remote war = deployWar(Apps.war("scripts", Apps.service("InClasses"))
                .addAsManifestResource(Apps.text(Apps.service("InRoot")), "broker.sql")
                .addAsResource(Apps.text("CREATE QUEUE $(packaging.name);"), "META-INF/broker/deep/first.sql")
                .addAsResource(Apps.text("not a script"), "META-INF/broker/README.txt")
                .addAsLibrary(Apps.jar("library", Apps.service("InLibrary"))));

        assertThat(war.enabledQueues()).contains("InClasses", "InRoot", "FromProperty", "InLibrary");
    }

    @Test
    void aChangedScriptIsAppliedAtTheNextDeployment() {
        deployWar(Apps.war("growing", Apps.service("Grown1")));
        undeploy();
        Remote war = deployWar(Apps.war("growing", Apps.service("Grown1"), Apps.service("Grown2")));

        assertThat(war.enabledQueues()).contains("Grown1", "Grown2");
    }

    @Test
    void anExplodedWar(@TempDir Path folder) {
        Path exploded = Apps.war("exploded", Apps.service("InExploded"))
                .as(ExplodedExporter.class)
                .exportExploded(folder.toFile())
                .toPath();
        var content = new ModelNode();
        content.add().get("path").set(exploded.toString());
        content.get(0).get("archive").set(false);
        deployed.add("exploded.war");
        server.run("/deployment=exploded.war", "add", Map.of("content", content, "enabled", true));

        assertThat(new Remote(SharedServer.setup(), "exploded").enabledQueues()).contains("InExploded");
    }

    @Test
    void aFactoryThatTheApplicationDefinesSharesTheOneEngine() {
        deploy(Apps.jar("greeter", Apps.service("Greeter"), AdapterBesideBean.class));
        WebArchive war = Apps.war("visitor", Apps.service("Visitor"));
        war.addClass(OwnFactory.class);
        Remote visitor = deployWar(war);

        visitor.on("defined").send("Visitor", "Greeter", "own factory");
        assertThat(visitor.receive("Visitor")).isEqualTo("Hello own factory");
        eventually(() -> assertThat(Footprint.now().connections()).isEqualTo(1));
    }

    @Test
    void onAnXaDataSourceWhichOnlyXaResourcesMayJoin() throws IOException {
        Databases.addXaDataSource(server, "java:/jdbc/xa");
        server.setProperty("parley.dataSource", "java:/jdbc/xa");
        try {
            SharedServer.restoreAdapter();
            deploy(Apps.jar("greeter", Apps.service("Greeter"), AdapterBesideBean.class));
            Remote visitor = deployWar(Apps.war("visitor", Apps.service("Visitor")));

            visitor.send("Visitor", "Greeter", "XA");
            assertThat(visitor.receive("Visitor")).isEqualTo("Hello XA");

            deploy(Apps.jar(
                    "phases",
                    Apps.service("TwoPhases", Apps.ONE_ATTEMPT),
                    TwoPhases.class,
                    SecondResource.class,
                    ServerTransactions.class));
            visitor.send("Visitor", "TwoPhases", "XA");
            assertThat(visitor.receive("Visitor")).isEqualTo("committed with XA");
            visitor.send("Visitor", "TwoPhases", "a plain datasource");
            assertThat(visitor.receive("Visitor")).contains("second datasource", "only in part");
        } finally {
            undeploy();
            server.setProperty("parley.dataSource", "java:/jdbc/parley");
            SharedServer.restoreAdapter();
        }
    }

    @Test
    void insideAnEarWhoseModulesAllBringScripts() throws IOException {
        JavaArchive beans = Apps.jar("beans", Apps.service("EarGreeter"), AdapterInsideBean.class, StartupSender.class);
        WebArchive web = Apps.war("web", Apps.service("EarVisitor"));
        Stream.of(beans, web).forEach(module -> module.delete("META-INF/MANIFEST.MF"));
        SharedServer.removeAdapter();
        try {
            deploy(ShrinkWrap.create(EnterpriseArchive.class, "whole.ear")
                    .addAsModule(SharedServer.setup().distribution().rar().toFile())
                    .addAsModules(beans, web)
                    .addAsManifestResource(Apps.text(Apps.service("InEar")), "broker.sql"));
            var remote = new Remote(SharedServer.setup(), "web");

            assertThat(remote.receive("EarVisitor")).isEqualTo("Hello early bird");
            assertThat(remote.enabledQueues()).contains("InEar");
            undeploy();
            eventually(() -> assertThat(Footprint.now()).isEqualTo(new Footprint(List.of(), 0)));
        } finally {
            undeploy();
            SharedServer.restoreAdapter();
        }
    }

    @Test
    void theRarShowsApplicationsNoClassOutsideIoParley() throws IOException {
        var classes = new ArrayList<String>();
        try (var rar = new ZipFile(SharedServer.setup().distribution().rar().toFile())) {
            for (ZipEntry library : rar.stream()
                    .filter(entry -> entry.getName().endsWith(".jar"))
                    .toList()) {
                try (var jar = new ZipInputStream(rar.getInputStream(library))) {
                    for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
                        classes.add(entry.getName());
                    }
                }
            }
        }

        assertThat(classes)
                .filteredOn(name -> name.endsWith(".class"))
                .contains("io/parley/Dialog.class", "io/parley/internal/antlr/v4/runtime/Parser.class")
                .allMatch(name -> name.startsWith("io/parley/"));
    }

    private void deploy(Archive<?> archive) {
        deployed.add(archive.getName());
        SharedServer.deploy(archive);
    }

    private Remote deployWar(WebArchive war) {
        deploy(war);
        return new Remote(SharedServer.setup(), war.getName().replace(".war", ""));
    }
}
