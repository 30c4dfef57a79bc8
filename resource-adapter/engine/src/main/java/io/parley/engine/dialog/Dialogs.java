package io.parley.engine.dialog;

import io.parley.engine.dialog.request.Requests;
import io.parley.engine.dialog.send.RemoteSends;
import io.parley.engine.model.TraceContext;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.DerivedValue;
import io.parley.engine.routing.RouteTable;
import io.parley.engine.security.Security;
import io.parley.engine.store.Store;
import io.parley.engine.validation.BodyValidator;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;

/** The way in to the rules of one broker's dialogs. */
public final class Dialogs {
    private final Store store;
    private final DialogKind special;
    private final TraceContext traceContext = new TraceContext();
    private final BodyValidator validator = new BodyValidator();

    private final DerivedValue<RouteTable> routes = new DerivedValue<>(RouteTable::new);
    private final RemoteSends remoteSends = new RemoteSends();
    private final LocalPermissions permits = new LocalPermissions();
    private final AuditTrail auditTrail = new AuditTrail(this);
    private final Security security;
    private final CopyDetector copyDetector;
    private final Requests requests;

    /** @param special the kind of those dialogs that are not plain */
    public Dialogs(Store store, DialogKind special) {
        this.store = store;
        this.special = special;
        this.copyDetector = new CopyDetector(store);
        this.security = new Security(store.settings().network(), store.clock());
        this.requests = new Requests(this, store);
    }

    /** Runs an operation in the thread's transaction or, if there is none, in a short one of its own. */
    public <T> T call(Function<Operation, T> operation) {
        return store.inTransaction(transaction ->
                operation.apply(new Operation(this, transaction, store.clock().millis(), false)));
    }

    /** The same for an operation without a result. */
    public void run(Consumer<Operation> operation) {
        call(op -> {
            operation.accept(op);
            return true;
        });
    }

    public DialogKind kind(UUID handle) {
        return special.includes(handle) ? special : DialogKind.PLAIN;
    }

    public Store store() {
        return store;
    }

    public TraceContext traceContext() {
        return traceContext;
    }

    public RouteTable routes(Catalog catalog) {
        return routes.of(catalog);
    }

    public RemoteSends remoteSends() {
        return remoteSends;
    }

    public CopyDetector copyDetector() {
        return copyDetector;
    }

    public Requests requests() {
        return requests;
    }

    public LocalPermissions permits() {
        return permits;
    }

    public AuditTrail auditTrail() {
        return auditTrail;
    }

    public Security security() {
        return security;
    }

    public BodyValidator validator() {
        return validator;
    }
}
