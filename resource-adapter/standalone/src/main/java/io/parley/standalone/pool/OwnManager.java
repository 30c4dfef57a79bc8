package io.parley.standalone.pool;

import com.arjuna.ats.arjuna.common.ObjectStoreEnvironmentBean;
import com.arjuna.ats.arjuna.common.arjPropertyManager;
import com.arjuna.ats.internal.arjuna.objectstore.VolatileStore;
import com.arjuna.ats.internal.arjuna.utils.UuidProcessId;
import com.arjuna.common.internal.util.propertyservice.BeanPopulator;
import jakarta.transaction.TransactionManager;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The JVM's one transaction manager. */
public final class OwnManager {
    static {
        // A program that has set Narayana up itself may rely on its log, and keeps its settings. Narayana's jar has one
        // such file.
        if (System.getProperty("com.arjuna.ats.arjuna.common.propertiesFile") == null
                && !Files.exists(Path.of("jbossts-properties.xml"))
                && OwnManager.class
                                .getClassLoader()
                                .resources("jbossts-properties.xml")
                                .count()
                        < 2) {
            useNoPortAndNoFiles();
        }
    }

    private OwnManager() {}

    public static TransactionManager get() {
        return new DoubtReportingManager();
    }

    /** A commit in one phase needs neither. Transactions have no time limit, since one may be a person's at a prompt. */
    private static void useNoPortAndNoFiles() {
        arjPropertyManager.getCoreEnvironmentBean().setProcessImplementationClassName(UuidProcessId.class.getName());
        arjPropertyManager.getCoordinatorEnvironmentBean().setTransactionStatusManagerEnable(false);
        arjPropertyManager.getCoordinatorEnvironmentBean().setDefaultTimeout(0);
        arjPropertyManager.getObjectStoreEnvironmentBean().setObjectStoreType(VolatileStore.class.getName());
        for (String store : List.of("communicationStore", "stateStore")) {
            BeanPopulator.getNamedInstance(ObjectStoreEnvironmentBean.class, store)
                    .setObjectStoreType(VolatileStore.class.getName());
        }
    }
}
