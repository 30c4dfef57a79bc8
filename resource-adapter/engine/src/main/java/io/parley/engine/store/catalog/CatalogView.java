package io.parley.engine.store.catalog;

import io.parley.engine.model.definition.BrokerIdentity;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.store.Store;
import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The definitions as one transaction sees them: the committed ones, from the engine's cache, or its own changes. */
public final class CatalogView {
    private final Store store;
    private final StoreTransaction transaction;
    private volatile @Nullable Catalog own;

    /** What an old snapshot shows, which must not take the place of the engine's. */
    private @Nullable Catalog ofSnapshot;

    public CatalogView(Store store, StoreTransaction transaction) {
        this.store = store;
        this.transaction = transaction;
    }

    /** The definitions, checked against the database where another server could have changed them. */
    public Catalog current() {
        Catalog known = known();
        OptionalLong stored = transaction.session().catalogVersion();
        if (stored.isEmpty() || stored.getAsLong() == known.version()) {
            return known;
        }
        if (ofSnapshot != null && ofSnapshot.version() == stored.getAsLong()) {
            return ofSnapshot;
        }
        Catalog loaded = load();
        if (own != null) {
            own = loaded;
        } else if (!transaction.session().isReadCommitted()) {
            ofSnapshot = loaded;
        } else if (store.replaceCatalog(known, loaded)) {
            store.dispatcher().lookAgainEverywhere();
            store.wakeups().definitionsChanged();
        }
        return loaded;
    }

    /** The definitions as last seen, for a step that checks their version itself. */
    public Catalog known() {
        Catalog changed = own;
        return changed != null ? changed : store.catalog();
    }

    /** Keeps other transactions from changing the definitions, and returns them. */
    public Catalog lock() {
        transaction.locks().lock("catalog");
        return current();
    }

    /** Stores a change of what {@link #lock} returned. */
    public Catalog save(Catalog stored, Catalog changed) {
        // Random, so that a version that was rolled back is never taken for a later one.
        long version = ThreadLocalRandom.current().nextLong();
        CatalogTables.save(transaction.sql(), stored, changed, version);
        Catalog saved = changed.storedAs(version);
        own = saved;
        store.noteSaved(saved);
        transaction.session().beginOperation();
        return saved;
    }

    /** Reads the definitions, after writing the built-in ones if this is a new broker. */
    public Catalog loadOrCreate() {
        transaction.locks().lock("catalog");
        if (storedVersion().isEmpty()) {
            var identity = new BrokerIdentity(UUID.randomUUID(), true, false);
            Catalog created = BuiltIns.addTo(Catalog.empty(identity));
            CatalogTables.create(transaction.sql(), created);
            return created.storedAs(created.version());
        }
        Catalog loaded = CatalogTables.load(transaction.sql());
        transaction.session().beginOperation();
        return loaded;
    }

    /** Returns whether there was anything to publish. */
    public boolean publish() {
        Catalog changed = own;
        if (changed != null) {
            store.setCatalog(changed);
        }
        return changed != null;
    }

    /**
     * The stored definitions, which are read only if this server has not written them itself. Each table is read in a
     * snapshot of its own, so a change that commits meanwhile means reading again.
     */
    private Catalog load() {
        while (true) {
            Optional<Long> before = storedVersion();
            Optional<Catalog> remembered = before.flatMap(store::rememberedCatalog);
            if (remembered.isPresent()) {
                transaction.session().beginOperation();
                return remembered.get();
            }
            if (!before.equals(storedVersion())) {
                continue;
            }
            Catalog loaded = CatalogTables.load(transaction.sql());
            if (before.equals(storedVersion())) {
                transaction.session().beginOperation();
                return loaded;
            }
        }
    }

    private Optional<Long> storedVersion() {
        return transaction.sql().first("SELECT catalog_version FROM parley.broker", Row::number);
    }
}
