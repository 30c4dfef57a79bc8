package io.parley.spring;

import java.util.stream.Stream;
import org.springframework.orm.jpa.EntityManagerHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** The thread's EntityManagers. This class is loaded only where the application has JPA. */
final class EntityManagers {
    private EntityManagers() {}

    static boolean areBound() {
        return bound().findAny().isPresent();
    }

    /** Whether the application has told Hibernate to write nothing at the commit. */
    static boolean flushOnlyByHand() {
        return bound().map(holder -> holder.getEntityManager().getProperties().get("org.hibernate.flushMode"))
                .anyMatch(mode -> String.valueOf(mode).equals("MANUAL"));
    }

    private static Stream<EntityManagerHolder> bound() {
        return TransactionSynchronizationManager.getResourceMap().values().stream()
                .filter(EntityManagerHolder.class::isInstance)
                .map(EntityManagerHolder.class::cast);
    }
}
