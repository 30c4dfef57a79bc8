package io.parley.it.commit;

import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.TextDialogs;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What JDBC sees of a transaction's uncommitted rows, which only the session that wrote them can, and what Narayana has. */
record UncommittedView(boolean jpaRow, boolean brokerRow, int resources) {
    static final Map<String, UncommittedView> SEEN = new ConcurrentHashMap<>();

    /** Call it after JPA has flushed a note of this name. */
    static void take(String name) throws ReflectiveOperationException {
        new TextDialogs().begin("OneClient", name);
        boolean brokerRow = !Ledger.query(
                        "SELECT state FROM " + Ledger.ofBroker("side") + " WHERE far_service = ?", name)
                .isEmpty();
        Class<?> narayana = Class.forName("com.arjuna.ats.internal.jta.transaction.arjunacore.TransactionImple");
        Object transaction = narayana.getMethod("getTransaction").invoke(null);
        Map<?, ?> resources = (Map<?, ?>) narayana.getMethod("getResources").invoke(transaction);
        SEEN.put(name, new UncommittedView(Note.exists(name), brokerRow, resources.size()));
    }
}
