package io.parley.standalone.pool;

import io.agroal.api.transaction.TransactionAware;
import io.agroal.narayana.LocalXAResource;
import io.agroal.narayana.NarayanaTransactionIntegration;
import io.agroal.narayana.XAExceptionUtils;
import io.parley.engine.jta.OtherResources;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.TransactionSynchronizationRegistry;
import java.sql.SQLException;
import javax.transaction.xa.XAException;
import javax.transaction.xa.XAResource;
import javax.transaction.xa.Xid;
import org.jspecify.annotations.Nullable;

/** Enlists the pool's connections so that they commit alone or not at all. Agroal's own pretend that they can prepare. */
final class OnePhaseEnlistment extends NarayanaTransactionIntegration {
    OnePhaseEnlistment(TransactionManager manager, TransactionSynchronizationRegistry registry) {
        super(manager, registry);
    }

    @Override
    public void associate(TransactionAware connection, @Nullable XAResource none) throws SQLException {
        super.associate(connection, new LocalXAResource(connection, "parley") {
            @Override
            public int prepare(Xid xid) throws XAException {
                rollback(xid);
                throw XAExceptionUtils.xaException(XAException.XA_RBPROTO, OtherResources.REFUSAL);
            }
        });
    }
}
