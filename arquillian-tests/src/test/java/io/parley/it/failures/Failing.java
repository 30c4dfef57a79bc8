package io.parley.it.failures;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Dialog;
import io.parley.OnMessage;
import io.parley.RetryLater;
import io.parley.ServiceProgram;
import io.parley.it.app.Ledger;
import io.parley.it.app.Note;
import io.parley.it.app.TextDialogs;
import jakarta.annotation.Resource;
import jakarta.ejb.ActivationConfigProperty;
import jakarta.ejb.MessageDriven;
import jakarta.ejb.MessageDrivenContext;
import jakarta.inject.Inject;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.ejb3.annotation.ResourceAdapter;

@MessageDriven(activationConfig = @ActivationConfigProperty(propertyName = "queue", propertyValue = "Failing"))
@ResourceAdapter("parley.rar")
public class Failing implements ServiceProgram {
    static final Set<String> FAILED_ONCE = ConcurrentHashMap.newKeySet();

    @PersistenceContext
    EntityManager db;

    @Resource
    MessageDrivenContext context;

    @Inject
    Helper helper;

    @OnMessage
    public void handle(String how, Dialog dialog) throws Exception {
        Ledger.write(how, "handled");
        db.persist(new Note(how));
        db.flush();
        TextDialogs.say(dialog, "done");
        if (FAILED_ONCE.add(how)) {
            fail(how);
        }
    }

    private void fail(String how) throws Exception {
        switch (how) {
            case "runtime" -> throw new IllegalStateException("The till is jammed");
            case "checked" -> throw new IOException("The printer is gone");
            case "error" -> throw new StackOverflowError("Too deep");
            case "elsewhere" -> throw new SQLException("The warehouse does not answer", "08001");
            case "cut" -> {
                // An embedded database has no connection to cut.
                if (!Ledger.isDerby()) {
                    Ledger.query(
                            Ledger.isMysql()
                                    ? "KILL CONNECTION_ID()"
                                    : "SELECT pg_terminate_backend(pg_backend_pid())");
                }
            }
            case "nested" -> helper.fail();
            case "marked" -> context.setRollbackOnly();
            case "later" -> throw new RetryLater(Duration.ofMillis(10));
            case "flush" -> {
                db.clear();
                db.persist(new Note(how));
            }
            case "swallowed" ->
                assertThatThrownBy(() -> Ledger.query("INSERT INTO note (id) VALUES (?)", how))
                        .hasCauseInstanceOf(SQLException.class);
            default -> throw new AssertionError(how);
        }
    }
}
