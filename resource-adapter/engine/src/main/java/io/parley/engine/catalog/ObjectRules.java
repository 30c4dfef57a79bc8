package io.parley.engine.catalog;

import io.parley.BrokerException;
import io.parley.Side;
import io.parley.engine.model.definition.BuiltIns;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.ObjectName;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.model.definition.Service;
import io.parley.engine.validation.SchemaCollections;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The rules that a definition must meet by itself. */
final class ObjectRules {
    private static final String CONFIGURATION_SERVICE = "SQL/ServiceBroker/BrokerConfiguration";
    private static final String CONFIGURATION_CONTRACT =
            "http://schemas.microsoft.com/SQL/ServiceBroker/BrokerConfigurationNotice";
    private static final Pattern TCP =
            Pattern.compile("(?i)tcp://(?:\\[[\\p{XDigit}:.%\\w]+]|[^\\s:/\\[\\]]+):(\\d{1,5})(?:/.*)?");

    private ObjectRules() {}

    static void check(Definition definition, Consumer<String> warnings) {
        requireChangeable(ObjectName.of(definition));
        if (definition instanceof Contract contract) {
            check(contract);
        } else if (definition instanceof Queue queue) {
            check(queue, warnings);
        } else if (definition instanceof Service service) {
            check(service, warnings);
        } else if (definition instanceof Route route) {
            check(route);
        } else if (definition instanceof SchemaCollection collection) {
            SchemaCollections.check(collection);
        } else if (definition instanceof Endpoint endpoint && endpoint.certificate() == null) {
            warnings.accept(
                    "The endpoint '" + endpoint.name() + "' has no certificate, and Parley has no Windows logins;"
                            + " add AUTHENTICATION = CERTIFICATE and a name before peers connect.");
        }
    }

    static void requireChangeable(ObjectName name) {
        if (BuiltIns.isFixed(name.key())) {
            throw new BrokerException(
                    9663, "The " + name + " is built in, and cannot be changed or dropped; use a name of your own.");
        }
    }

    private static void check(Contract contract) {
        if (contract.messages().values().stream().noneMatch(sentBy -> sentBy.allows(Side.INITIATOR))) {
            throw new BrokerException(
                    8492,
                    "The contract '" + contract.name()
                            + "' has nothing that can begin a dialog; make one message type SENT BY INITIATOR or SENT BY ANY.");
        }
    }

    private static void check(Queue queue, Consumer<String> warnings) {
        if (queue.queueName().name().startsWith("#")) {
            throw new BrokerException(
                    "The queue '" + queue.name() + "' cannot be temporary; take the # from its name.");
        }
        Queue.Activation activation = queue.activation();
        if (activation != null && activation.enabled() && Objects.equals(activation.maxReaders(), 0)) {
            warnings.accept("The queue '" + queue.name()
                    + "' has activation ON and MAX_QUEUE_READERS = 0, so no reader starts (message 9648).");
        }
    }

    private static void check(Service service, Consumer<String> warnings) {
        if (service.contracts().contains(CONFIGURATION_CONTRACT)) {
            throw noConfigurationService();
        }
        if (service.contracts().contains(BuiltIns.QUERY_NOTIFICATION_CONTRACT)) {
            warnings.accept(
                    "Query notifications are not offered, so the service '" + service.name() + "' will get none.");
        }
    }

    private static void check(Route route) {
        String subject = "The route '" + route.name() + "'";
        String mirror = route.mirrorAddress();
        if (route.address().equalsIgnoreCase("TRANSPORT")) {
            throw new BrokerException(
                    route.service() == null ? 0 : 9745,
                    subject
                            + " has ADDRESS = 'TRANSPORT', which is not offered; create a route with a TCP address for each remote service.");
        }
        if (CONFIGURATION_SERVICE.equals(route.service())) {
            throw noConfigurationService();
        }
        if (!isAddress(route.address()) || (mirror != null && !isAddress(mirror))) {
            throw new BrokerException(
                    9744, subject + " has an address that cannot be read; write 'TCP://host:port' or 'LOCAL'.");
        }
        if (mirror != null && (route.service() == null || route.brokerInstance() == null)) {
            throw new BrokerException(
                    9661, subject + " has a MIRROR_ADDRESS; give it SERVICE_NAME and BROKER_INSTANCE too.");
        }
        if (route.brokerInstance() != null && route.service() == null) {
            throw new BrokerException(9662, subject + " has a BROKER_INSTANCE; give it a SERVICE_NAME too.");
        }
        if (mirror != null && (route.isLocal() || mirror.equals(Route.LOCAL))) {
            throw new BrokerException(
                    9747, subject + " has a MIRROR_ADDRESS; make both of its addresses TCP addresses.");
        }
        if (route.address().equalsIgnoreCase(mirror)) {
            throw new BrokerException(9743, subject + " has its ADDRESS as its MIRROR_ADDRESS; make them differ.");
        }
    }

    private static boolean isAddress(String address) {
        Matcher tcp = TCP.matcher(address);
        return address.equals(Route.LOCAL)
                || (tcp.matches() && Integer.parseInt(tcp.group(1)) > 0 && Integer.parseInt(tcp.group(1)) <= 65_535);
    }

    private static BrokerException noConfigurationService() {
        return new BrokerException(
                "The broker configuration service is not offered; create the routes and bindings in a script instead.");
    }
}
