package io.parley.testing;

import jakarta.persistence.EntityManager;

/** JPA on a test's database. It is apart from {@link TestBroker}, so that only tests that use JPA need its API. */
public final class TestPersistence {
    private TestPersistence() {}

    /** As {@link #entityManager(TestBroker, String)}, for the only unit that {@code META-INF/persistence.xml} has. */
    public static EntityManager entityManager(TestBroker broker) {
        return entityManager(broker, "");
    }

    /**
     * What {@code @PersistenceContext} would inject. It writes in the broker's transactions, and refuses to outside one.
     * The unit's tables are created at the first call in each test.
     */
    public static EntityManager entityManager(TestBroker broker, String unit) {
        return broker.environment().persistenceUnits().entityManager(unit);
    }
}
