package io.parley.engine.security;

import io.parley.engine.model.BrokerClock;
import io.parley.engine.model.NetworkSettings;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.DerivedValue;

/** One broker's keys and audit trail, and its definitions as seen by those who check permissions. */
public final class Security {
    private final DerivedValue<Principals> principals = new DerivedValue<>(Principals::new);
    private final DerivedValue<Grants> grants = new DerivedValue<>(Grants::new);
    private final Keys keys;
    private final SecurityAudit audit;
    private final BrokerClock clock;

    public Security(NetworkSettings settings, BrokerClock clock) {
        this.keys = new Keys(settings.keyStore());
        this.audit = new SecurityAudit(clock);
        this.clock = clock;
    }

    public Keys keys() {
        return keys;
    }

    public Certificates certificates() {
        return new Certificates(keys);
    }

    public SecurityAudit audit() {
        return audit;
    }

    public Principals principals(Catalog catalog) {
        return principals.of(catalog);
    }

    public Grants grants(Catalog catalog) {
        return grants.of(catalog);
    }

    public KeyOffers offers(Catalog catalog) {
        return new KeyOffers(principals(catalog), keys, clock.millis());
    }
}
