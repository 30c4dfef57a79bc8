package io.parley.engine.catalog;

import static io.parley.engine.script.ddl.OptionNames.ACTIVATION;
import static io.parley.engine.script.ddl.OptionNames.CONTRACT;
import static io.parley.engine.script.ddl.OptionNames.DEFINITION;
import static io.parley.engine.script.ddl.OptionNames.OWNER;
import static io.parley.engine.script.ddl.OptionNames.POISON;

import io.parley.engine.model.definition.BrokerPriority;
import io.parley.engine.model.definition.Certificate;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.model.definition.Definition;
import io.parley.engine.model.definition.Endpoint;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.PoisonHandling;
import io.parley.engine.model.definition.Queue;
import io.parley.engine.model.definition.RemoteServiceBinding;
import io.parley.engine.model.definition.Route;
import io.parley.engine.model.definition.Schedule;
import io.parley.engine.model.definition.Service;
import io.parley.engine.script.ddl.OptionNames;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes a definition apart into its options, under their {@link OptionNames}, and builds one from the options of two. */
final class DefinitionOptions {
    static final String NONE = "none";

    private final Definition kept;
    private final Definition given;
    private final Predicate<String> taken;
    private final Map<String, String> texts = new TreeMap<>();

    private DefinitionOptions(Definition kept, Definition given, Predicate<String> taken) {
        this.kept = kept;
        this.given = given;
        this.taken = taken;
    }

    /** The value of each option, as text. */
    static Map<String, String> of(Definition definition) {
        var options = new DefinitionOptions(definition, definition, any -> true);
        options.build();
        return options.texts;
    }

    /** The kept definition, with the taken options of the given one. */
    static Definition mixed(Definition kept, Definition given, Predicate<String> taken) {
        return new DefinitionOptions(kept, given, taken).build();
    }

    /** The names of the options in which two definitions of one object differ. */
    static List<String> differing(Definition one, Definition other) {
        Map<String, String> these = of(one);
        Map<String, String> those = of(other);
        return Stream.concat(these.keySet().stream(), those.keySet().stream())
                .distinct()
                .filter(name -> !these.getOrDefault(name, NONE).equals(those.getOrDefault(name, NONE)))
                .toList();
    }

    private Definition build() {
        Definition base = taken.test(DEFINITION) ? given : kept;
        String owner = option(OWNER, Definition.class, References::owner);
        texts.put(DEFINITION, base.name());
        if (base instanceof MessageType type) {
            describeBase(type.validation(), type.schemaCollection());
            return new MessageType(type.name(), owner, type.validation(), type.schemaCollection());
        } else if (base instanceof Contract contract) {
            describeBase(contract.messages());
            return new Contract(contract.name(), owner, contract.messages());
        } else if (base instanceof Certificate it) {
            describeBase(it.request() == null ? it.encoded() : it.request());
            boolean active = option("ACTIVE", Certificate.class, Certificate::activeForBeginDialog);
            return new Certificate(it.name(), owner, it.request(), it.encoded(), active);
        } else if (base instanceof Queue queue) {
            return queue(queue);
        } else if (base instanceof Service service) {
            return service(service, owner);
        } else if (base instanceof BrokerPriority) {
            return priority(base.name());
        } else if (base instanceof Route) {
            return route(base.name(), owner);
        } else if (base instanceof RemoteServiceBinding binding) {
            return binding(binding, owner);
        } else if (base instanceof Endpoint) {
            return endpoint(base.name(), owner);
        } else if (base instanceof Schedule schedule) {
            return schedule(schedule);
        }
        describeBase(DdlWriter.statements(base));
        return base;
    }

    private Queue queue(Queue base) {
        boolean clause = option(ACTIVATION, Queue.class, queue -> queue.activation() != null);
        var activation = new Queue.Activation(
                activation("STATUS", Queue.Activation::enabled),
                activation("PROCEDURE_NAME", Queue.Activation::procedure),
                activation("MAX_QUEUE_READERS", Queue.Activation::maxReaders),
                activation("EXECUTE AS", Queue.Activation::executeAs),
                activation("MAX_RATE", Queue.Activation::maxRate));
        return new Queue(
                base.queueName(),
                option("STATUS", Queue.class, Queue::enabled),
                null,
                option("RETENTION", Queue.class, Queue::retention),
                clause || !activation.equals(Queue.Activation.UNRESTRICTED) ? activation : null,
                poison());
    }

    /** As in ALTER QUEUE, the delay that is kept gives way to the one that is taken. */
    private PoisonHandling poison() {
        Duration delay = poison("RETRY_DELAY", PoisonHandling::retryDelay);
        Duration most = poison("MAX_RETRY_DELAY", PoisonHandling::maxRetryDelay);
        if (delay.compareTo(most) > 0) {
            delay = taken.test(POISON + " RETRY_DELAY") ? delay : most;
            most = delay;
        }
        return new PoisonHandling(
                poison("STATUS", PoisonHandling::enabled),
                poison("MAX_ATTEMPTS", PoisonHandling::maxAttempts),
                delay,
                most,
                poison("ACTION", PoisonHandling::action));
    }

    private Service service(Service base, @Nullable String owner) {
        describeBase(base.queue());
        Set<String> contracts = Stream.of(kept, given)
                .flatMap(service -> ((Service) service).contracts().stream())
                .filter(contract -> option(
                        CONTRACT + contract,
                        Service.class,
                        service -> service.contracts().contains(contract)))
                .collect(Collectors.toSet());
        return new Service(base.name(), owner, base.queue(), contracts);
    }

    private Schedule schedule(Schedule base) {
        describeBase(base.sends());
        return new Schedule(
                base.name(),
                option("CRON", Schedule.class, Schedule::cron),
                base.sends(),
                option("MISSED", Schedule.class, Schedule::missed),
                Schedule.Status.declared(option("STATUS", Schedule.class, Schedule::isOn)));
    }

    private BrokerPriority priority(String name) {
        return new BrokerPriority(
                name,
                option("CONTRACT_NAME", BrokerPriority.class, BrokerPriority::contract),
                option("LOCAL_SERVICE_NAME", BrokerPriority.class, BrokerPriority::localService),
                option("REMOTE_SERVICE_NAME", BrokerPriority.class, BrokerPriority::remoteService),
                option("PRIORITY_LEVEL", BrokerPriority.class, BrokerPriority::level));
    }

    private Route route(String name, @Nullable String owner) {
        return new Route(
                name,
                owner,
                option("SERVICE_NAME", Route.class, Route::service),
                option("BROKER_INSTANCE", Route.class, Route::brokerInstance),
                option("LIFETIME", Route.class, Route::lifetime),
                option("ADDRESS", Route.class, Route::address),
                option("MIRROR_ADDRESS", Route.class, Route::mirrorAddress));
    }

    private RemoteServiceBinding binding(RemoteServiceBinding base, @Nullable String owner) {
        describeBase(base.service());
        return new RemoteServiceBinding(
                base.name(),
                owner,
                base.service(),
                option("USER", RemoteServiceBinding.class, RemoteServiceBinding::user),
                option("ANONYMOUS", RemoteServiceBinding.class, RemoteServiceBinding::anonymous));
    }

    private Endpoint endpoint(String name, @Nullable String owner) {
        return new Endpoint(
                name,
                owner,
                option("STATE", Endpoint.class, Endpoint::state),
                option("LISTENER_PORT", Endpoint.class, Endpoint::port),
                option("LISTENER_IP", Endpoint.class, Endpoint::address),
                option("AUTHENTICATION", Endpoint.class, Endpoint::certificate),
                option("ENCRYPTION", Endpoint.class, Endpoint::encryption),
                option("MESSAGE_FORWARDING", Endpoint.class, Endpoint::forwarding),
                option("MESSAGE_FORWARD_SIZE", Endpoint.class, Endpoint::forwardSize));
    }

    private <V extends @Nullable Object> V activation(String name, Function<Queue.Activation, V> reader) {
        return option(
                ACTIVATION + " " + name,
                Queue.class,
                queue -> reader.apply(Objects.requireNonNullElse(queue.activation(), Queue.Activation.UNRESTRICTED)));
    }

    private <V> V poison(String name, Function<PoisonHandling, V> reader) {
        return option(POISON + " " + name, Queue.class, queue -> reader.apply(queue.poison()));
    }

    private <T extends Definition, V extends @Nullable Object> V option(
            String name, Class<T> type, Function<T, V> reader) {
        V value = reader.apply(type.cast(taken.test(name) ? given : kept));
        texts.put(name, text(value));
        return value;
    }

    /** Adds to the text of what is left of the object without its options. */
    private void describeBase(@Nullable Object... parts) {
        texts.merge(DEFINITION, Arrays.toString(parts), String::concat);
    }

    private static String text(@Nullable Object value) {
        if (value instanceof Boolean on) {
            return OptionList.onOff(on);
        }
        if (value instanceof Duration duration) {
            return DdlWriter.seconds(duration);
        }
        return value instanceof Route.Lifetime lifetime
                ? String.valueOf(lifetime.seconds())
                : Objects.toString(value, NONE);
    }
}
