package io.parley.bench;

import io.parley.bench.app.BatchBean;
import io.parley.bench.app.FarBean;
import io.parley.bench.app.JmsBean;
import io.parley.bench.app.LeasedLoadBean;
import io.parley.bench.app.PlainBean;
import io.parley.bench.app.RequesterBean;
import io.parley.bench.app.ResponderBean;
import io.parley.it.harness.Apps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.shrinkwrap.api.spec.WebArchive;

/** Builds the benchmark's WAR. Each queue has a stopped bean for each subject and number of threads. */
final class BenchArchive {
    static final String NAME = "bench";
    static final List<Integer> THREADS = List.of(1, 8);

    /** How many messages {@code drain-grouped} handles in each transaction. */
    static final int GROUPED = 50;

    static final List<String> JMS_QUEUES = List.of("plain", "request", "reply");

    private record Bean(String name, Class<?> type, String adapter, Map<String, Object> properties) {}

    private final List<String> script = new ArrayList<>(List.of(Apps.service("sender")));
    private final List<Bean> beans = new ArrayList<>();

    private BenchArchive() {}

    static WebArchive build(boolean remote) {
        var application = new BenchArchive();
        application.addQueue("plain", PlainBean.class, 1);
        application.addQueue("hot", PlainBean.class, 1);
        application.addQueue("keyless", PlainBean.class, 1);
        application.addQueue("leased", LeasedLoadBean.class, 1);
        application.addQueue("held", PlainBean.class, 1, Apps.ONE_ATTEMPT);
        application.addQueue("grouped", PlainBean.class, GROUPED);
        application.addQueue("batch", BatchBean.class, 1);
        application.addQueue("request", ResponderBean.class, 1);
        application.addQueue("reply", RequesterBean.class, 1);
        if (remote) {
            THREADS.forEach(threads -> application.beans.add(new Bean(
                    beanName("parley", RemoteRounds.SCENARIO, threads),
                    FarBean.class,
                    FarBroker.ADAPTER,
                    Map.of("queue", RemoteRounds.SCENARIO, "maxReaders", threads))));
        }
        JMS_QUEUES.forEach(application::addJmsQueue);
        return Apps.war(NAME, application.script.toArray(String[]::new))
                .addPackage(PlainBean.class.getPackage())
                .addAsLibraries(
                        Apps.jarOf("com.github.kagkarlsson.scheduler.Scheduler"),
                        Apps.jarOf("org.HdrHistogram.Histogram"))
                .addAsWebInfResource(Apps.text(application.descriptor()), "jboss-ejb3.xml");
    }

    /** Queues that nothing is sent to, each with a bean that is ready for messages. */
    static WebArchive idle(int queues) {
        var application = new BenchArchive();
        application.script.clear();
        for (int i = 0; i < queues; i++) {
            String queue = "idle" + i;
            application.script.add(Apps.service(queue));
            application.beans.add(new Bean(queue, PlainBean.class, "parley.rar", Map.of("queue", queue)));
        }
        return Apps.war("idle", application.script.toArray(String[]::new))
                .addClass(PlainBean.class)
                .addAsWebInfResource(
                        Apps.text(application.descriptor().replace("<d:active>false", "<d:active>true")),
                        "jboss-ejb3.xml");
    }

    static String beanName(String subject, String queue, int threads) {
        return subject + "-" + queue + "-" + threads;
    }

    private void addQueue(String queue, Class<?> type, int perTransaction, String... options) {
        script.add(Apps.service(queue, options));
        THREADS.forEach(threads -> beans.add(new Bean(
                beanName("parley", queue, threads),
                type,
                "parley.rar",
                Map.of("queue", queue, "maxReaders", threads, "messagesPerTransaction", perTransaction))));
    }

    private void addJmsQueue(String queue) {
        THREADS.forEach(threads -> beans.add(new Bean(
                beanName("artemis", queue, threads),
                JmsBean.class,
                "activemq-ra",
                Map.of("destinationLookup", "java:/jms/" + queue, "maxSession", threads))));
    }

    private String descriptor() {
        return """
                <jboss:ejb-jar xmlns:jboss="urn:jboss:jakartaee:1.0" xmlns="https://jakarta.ee/xml/ns/jakartaee"
                    xmlns:r="urn:resource-adapter-binding:2.0" xmlns:d="urn:delivery-active:2.0" version="4.0">
                <enterprise-beans>%s</enterprise-beans><assembly-descriptor>%s</assembly-descriptor>
                </jboss:ejb-jar>""".formatted(each(BenchArchive::declaration), each(BenchArchive::binding));
    }

    private String each(Function<Bean, String> xml) {
        return beans.stream().map(xml).collect(Collectors.joining("\n"));
    }

    private static String declaration(Bean bean) {
        String properties = bean.properties.entrySet().stream()
                .map(property -> """
                        <activation-config-property><activation-config-property-name>%s</activation-config-property-name>
                        <activation-config-property-value>%s</activation-config-property-value></activation-config-property>""".formatted(property.getKey(), property.getValue()))
                .collect(Collectors.joining());
        return """
                <message-driven><ejb-name>%s</ejb-name><ejb-class>%s</ejb-class><messaging-type>%s</messaging-type>
                <activation-config>%s</activation-config></message-driven>""".formatted(bean.name, bean.type.getName(), bean.type.getInterfaces()[0].getName(), properties);
    }

    private static String binding(Bean bean) {
        return """
                <r:resource-adapter-binding><ejb-name>%1$s</ejb-name>
                <r:resource-adapter-name>%2$s</r:resource-adapter-name></r:resource-adapter-binding>
                <d:delivery><ejb-name>%1$s</ejb-name><d:active>false</d:active></d:delivery>""".formatted(bean.name, bean.adapter);
    }
}
