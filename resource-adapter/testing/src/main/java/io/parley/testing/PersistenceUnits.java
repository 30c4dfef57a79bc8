package io.parley.testing;

import io.parley.BrokerException;
import io.parley.engine.host.HostTransactions;
import io.parley.engine.jta.JtaTransactions;
import io.parley.engine.script.source.ClasspathScripts;
import io.parley.engine.script.source.ScriptSource;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Persistence;
import jakarta.persistence.TransactionRequiredException;
import jakarta.transaction.Synchronization;
import java.io.ByteArrayInputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import javax.sql.DataSource;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** The application's persistence units, each on the test's database and with its tables created. */
final class PersistenceUnits implements AutoCloseable {
    private static final Set<String> WRITING = Set.of("persist", "merge", "remove", "refresh", "flush", "lock");

    private final DataSource dataSource;
    private final JtaTransactions transactions;
    private final Map<String, EntityManagerFactory> factories = new ConcurrentHashMap<>();
    private final Queue<EntityManager> withoutTransaction = new ConcurrentLinkedQueue<>();

    PersistenceUnits(DataSource dataSource, JtaTransactions transactions) {
        this.dataSource = dataSource;
        this.transactions = transactions;
    }

    /** An empty name stands for the only unit. */
    EntityManagerFactory factory(String unit) {
        return factories.computeIfAbsent(
                unit.isEmpty() ? onlyUnit() : unit,
                name -> Persistence.createEntityManagerFactory(
                        name,
                        Map.of(
                                "jakarta.persistence.transactionType", "JTA",
                                "jakarta.persistence.jtaDataSource", dataSource,
                                "jakarta.persistence.schema-generation.database.action", "create")));
    }

    /** As a server injects it: each transaction has a persistence context of its own, which it flushes at the commit. */
    EntityManager entityManager(String unit) {
        EntityManagerFactory factory = factory(unit);
        return (EntityManager) Proxy.newProxyInstance(
                EntityManager.class.getClassLoader(),
                new Class<?>[] {EntityManager.class},
                (proxy, method, arguments) -> {
                    try {
                        return method.invoke(
                                method.getDeclaringClass() == Object.class
                                        ? factory
                                        : current(factory, method.getName()),
                                arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                });
    }

    @Override
    public void close() {
        withoutTransaction.forEach(EntityManager::close);
        factories.values().forEach(EntityManagerFactory::close);
    }

    private EntityManager current(EntityManagerFactory factory, String call) {
        if (transactions.state() == HostTransactions.State.NONE) {
            if (WRITING.contains(call)) {
                throw new TransactionRequiredException(
                        "Outside a transaction " + call + " would be lost; call it in a bean, or in inTransaction.");
            }
            // A query that it makes is run later, so it stays open.
            EntityManager once = factory.createEntityManager();
            withoutTransaction.add(once);
            return once;
        }
        if (transactions.registry().getResource(factory) instanceof EntityManager joined) {
            return joined;
        }
        EntityManager joining = factory.createEntityManager();
        transactions.registry().putResource(factory, joining);
        transactions.registry().registerInterposedSynchronization(new Synchronization() {
            @Override
            public void beforeCompletion() {}

            @Override
            public void afterCompletion(int status) {
                joining.close();
            }
        });
        return joining;
    }

    private static String onlyUnit() {
        Set<String> names = new TreeSet<>();
        for (ScriptSource file :
                ClasspathScripts.all(Thread.currentThread().getContextClassLoader(), "META-INF/persistence.xml")) {
            try {
                var found = (NodeList) XPathFactory.newDefaultInstance()
                        .newXPath()
                        .evaluate(
                                "//*[local-name() = 'persistence-unit']/@name",
                                new InputSource(new ByteArrayInputStream(file.content())),
                                XPathConstants.NODESET);
                IntStream.range(0, found.getLength())
                        .forEach(i -> names.add(found.item(i).getNodeValue()));
            } catch (XPathExpressionException e) {
                throw new BrokerException("A META-INF/persistence.xml cannot be read: " + e.getMessage(), e);
            }
        }
        if (names.size() != 1) {
            throw new BrokerException("No persistence unit is named, and META-INF/persistence.xml has "
                    + (names.isEmpty() ? "none; add one." : names + "; name one of them."));
        }
        return names.iterator().next();
    }
}
