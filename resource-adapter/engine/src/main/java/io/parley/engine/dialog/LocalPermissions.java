package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.Side;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Service;
import io.parley.engine.security.Caller;
import io.parley.engine.security.Grants;
import io.parley.engine.security.Principals;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds code in this server to GRANT and DENY, if the host asks for that. The broker's own work is never checked. */
public final class LocalPermissions {
    private static final int DENIED = 229;

    /** While a service program runs: its EXECUTE AS user, or nobody if it acts for the broker's owner. */
    @SuppressWarnings("ThreadLocalUsage") // one for each broker, and removed after each call
    private final ThreadLocal<Optional<Caller>> activated = new ThreadLocal<>();

    private volatile @Nullable Supplier<Caller> callers;

    /** A call that can throw anything. */
    public interface Call {
        void run() throws Throwable;
    }

    /** From now on, checks whomever the host names as the current thread's caller. */
    public void enforce(Supplier<Caller> host) {
        callers = host;
    }

    /** The user that a queue's EXECUTE AS names. SELF and OWNER name none. */
    public static Optional<String> executeAs(Queue queue) {
        return Optional.ofNullable(queue.activation())
                .map(Queue.Activation::executeAs)
                .filter(clause -> clause.startsWith("'"))
                .map(quoted -> quoted.substring(1, quoted.length() - 1));
    }

    /** Runs a service program's handler. */
    public void runAs(@Nullable String user, Call handler) throws Throwable {
        if (callers == null) {
            handler.run();
            return;
        }
        activated.set(Optional.ofNullable(user)
                .filter(name -> !name.equalsIgnoreCase(Principals.DEFAULT_OWNER))
                .map(Caller::user));
        try {
            handler.run();
        } finally {
            activated.remove();
        }
    }

    /** RECEIVE on the queue, which all use of it and of its dialogs needs (PRM-2). */
    public void requireQueue(Operation op, String queue) {
        caller().ifPresent(caller -> require(op, caller, "RECEIVE", op.queue(queue), null));
    }

    /** The same for a side's queue. */
    public void requireSide(Operation op, UUID handle) {
        caller().ifPresent(caller -> op.sides()
                .find(handle)
                .flatMap(op::queueOf)
                .ifPresent(queue -> require(op, caller, "RECEIVE", queue, null)));
    }

    /** What SEND on a dialog needs. */
    public void requireSending(Operation op, UUID handle) {
        caller().ifPresent(caller -> op.sides().find(handle).ifPresent(side -> {
            op.queueOf(side).ifPresent(queue -> require(op, caller, "RECEIVE", queue, null));
            if (side.side() == Side.INITIATOR) {
                requireTarget(op, caller, op.serviceName(side), side.terms().farService());
            }
        }));
    }

    /** What BEGIN DIALOG needs (PRM-1). Objects that do not exist are left for the statement to report. */
    public void requireBeginning(Operation op, String from, @Nullable String to, String contract) {
        caller().ifPresent(caller -> {
            Catalog catalog = op.catalog();
            catalog.service(from)
                    .flatMap(service -> catalog.queue(service.queue()))
                    .ifPresent(queue -> require(op, caller, "RECEIVE", queue, null));
            catalog.contract(contract)
                    .filter(found -> !BuiltIns.isFixed(found.key()))
                    .ifPresent(found -> require(op, caller, "REFERENCES", found, found.owner()));
            if (to != null) {
                requireTarget(op, caller, from, to);
            }
        });
    }

    /** CONTROL of the broker as a whole, for DDL and for what discards or shows others' messages. */
    public void requireControl(Dialogs dialogs) {
        caller().ifPresent(caller -> {
            if (!dialogs.security()
                    .grants(dialogs.call(Operation::catalog))
                    .allow(caller::actsAs, "CONTROL", null, null)) {
                throw new BrokerException(
                        DENIED,
                        "'" + caller.name()
                                + "' lacks CONTROL of the broker; use GRANT CONTROL TO a principal or role.");
            }
        });
    }

    /** SEND on a local target, held by the caller or by the owner of the service that it sends for (PRM-3). */
    private static void requireTarget(Operation op, Caller caller, String from, String to) {
        Catalog catalog = op.catalog();
        Grants grants = op.dialogs().security().grants(catalog);
        String owner = catalog.service(from).map(Service::owner).orElse(null);
        catalog.service(to).ifPresent(target -> {
            boolean throughOwner = owner != null
                    && grants.allow(owner::equalsIgnoreCase, "SEND", target.key(), target.owner())
                    && !grants.deny(caller::actsAs, "SEND", target.key());
            if (!throughOwner) {
                require(op, caller, "SEND", target, target.owner());
            }
        });
    }

    private static void require(Operation op, Caller caller, String action, Definition on, @Nullable String owner) {
        if (!op.dialogs().security().grants(op.catalog()).allow(caller::actsAs, action, on.key(), owner)) {
            throw new BrokerException(
                    DENIED,
                    "'" + caller.name() + "' lacks " + action + " on " + ObjectName.of(on)
                            + "; grant it to that principal or one of its roles, and revoke any DENY.");
        }
    }

    /** Who is calling, for the record: the host's caller if it names one, or else the user that runs this process. */
    public String callerName() {
        return caller().map(Caller::name).orElseGet(() -> System.getProperty("user.name", ""));
    }

    private Optional<Caller> caller() {
        Supplier<Caller> host = callers;
        if (host == null) {
            return Optional.empty();
        }
        Optional<Caller> program = activated.get();
        return program != null ? program : Optional.of(host.get());
    }
}
