package io.parley.engine.store;

import io.parley.engine.model.Log;
import jakarta.transaction.SystemException;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Warns, once, of a transaction that commits in two phases. JTA does not tell, so this asks Narayana. */
final class OtherResources {
    /** WildFly wraps Narayana's transaction in one of its own. */
    private record Probe(@Nullable Method unwrap, Method resources) {}

    private final TransactionManager manager;
    private final AtomicBoolean finished = new AtomicBoolean();
    private volatile @Nullable Probe probe;

    OtherResources(TransactionManager manager) {
        this.manager = manager;
    }

    /** Looks at the thread's transaction, which is about to commit. */
    void check() {
        try {
            if (!finished.get() && count(manager.getTransaction()) > 1 && !finished.getAndSet(true)) {
                Log.SECOND_RESOURCE.log();
            }
        } catch (ReflectiveOperationException | SystemException | RuntimeException notNarayana) {
            finished.set(true);
        }
    }

    private int count(Transaction transaction) throws ReflectiveOperationException {
        Probe known = probe;
        if (known == null) {
            Method unwrap = transaction.getClass().getName().startsWith("org.wildfly.")
                    ? transaction.getClass().getMethod("getProviderInterface", Class.class)
                    : null;
            known = new Probe(unwrap, inner(transaction, unwrap).getClass().getMethod("getResources"));
            probe = known;
        }
        return ((Map<?, ?>) known.resources.invoke(inner(transaction, known.unwrap))).size();
    }

    private static Object inner(Transaction transaction, @Nullable Method unwrap) throws ReflectiveOperationException {
        return unwrap == null ? transaction : unwrap.invoke(transaction, Transaction.class);
    }
}
