package io.parley.engine.script.ddl;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Service;
import org.jspecify.annotations.Nullable;

/** ALTER AUTHORIZATION, for each kind that has an owner. */
final class OwnerChange {
    private OwnerChange() {}

    static Definition change(Definition definition, @Nullable String owner) {
        if (definition instanceof MessageType old) {
            return new MessageType(old.name(), owner, old.validation(), old.schemaCollection());
        }
        if (definition instanceof Contract old) {
            return new Contract(old.name(), owner, old.messages());
        }
        if (definition instanceof Service old) {
            return new Service(old.name(), owner, old.queue(), old.contracts());
        }
        if (definition instanceof Route old) {
            return new Route(
                    old.name(),
                    owner,
                    old.service(),
                    old.brokerInstance(),
                    old.lifetime(),
                    old.address(),
                    old.mirrorAddress());
        }
        if (definition instanceof RemoteServiceBinding old) {
            return new RemoteServiceBinding(old.name(), owner, old.service(), old.user(), old.anonymous());
        }
        if (definition instanceof Endpoint old) {
            return new Endpoint(
                    old.name(),
                    owner,
                    old.state(),
                    old.port(),
                    old.address(),
                    old.certificate(),
                    old.encryption(),
                    old.forwarding(),
                    old.forwardSize());
        }
        if (definition instanceof Certificate old) {
            return new Certificate(old.name(), owner, old.request(), old.encoded(), old.activeForBeginDialog());
        }
        throw new BrokerException(
                15346, "The " + ObjectName.of(definition) + " has no owner to change; take the statement out.");
    }
}
