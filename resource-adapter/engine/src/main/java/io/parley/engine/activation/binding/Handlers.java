package io.parley.engine.activation.binding;

import io.parley.BrokerException;
import io.parley.OnMessage;
import io.parley.engine.model.NearMisses;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.MessageType;
import io.parley.engine.model.definition.ObjectKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A service program's handlers, and which message goes to which. Immutable once made. */
public final class Handlers {
    private final List<Handler> all = new ArrayList<>();
    private final Map<String, Handler> byType = new LinkedHashMap<>();
    private final Map<Role, Handler> byRole = new EnumMap<>(Role.class);

    private final ResultHandlers results;
    private final List<Method> leased;

    private Handlers(Class<?> program) {
        List<Method> forResults = new ArrayList<>();
        for (Method marked : HandlerMethods.of(program)) {
            if (Role.of(marked).contains(Role.RESULT)) {
                forResults.add(marked);
            } else {
                add(marked, new Handler(program, marked));
            }
        }
        results = new ResultHandlers(program, forResults, byType.keySet(), this::forType);
        leased = all.stream()
                .filter(handler -> handler.lease().isPresent())
                .map(Handler::method)
                .toList();
    }

    /** Finds and checks the handlers of a class. A {@link BrokerException} names the method and the remedy. */
    public static Handlers of(Class<?> program) {
        var handlers = new Handlers(program);
        if (handlers.byType.isEmpty() && handlers.byRole.keySet().stream().allMatch(Role.FAILURE::equals)) {
            throw new BrokerException(program.getName() + " has no handler for any message; mark a public method with"
                    + " io.parley's @OnMessage, @OnEnd, @OnError or @OnTimer.");
        }
        return handlers;
    }

    /** Throws {@link BrokerException} if a handler names a message type that does not exist. */
    public void checkAgainst(Catalog catalog) {
        BiConsumer<String, Handler> check = (type, handler) -> {
            if (catalog.messageType(type).isEmpty()) {
                List<String> known = catalog.all(ObjectKind.MESSAGE_TYPE, MessageType.class).stream()
                        .map(MessageType::name)
                        .toList();
                throw new BrokerException(
                        8428,
                        "Handler " + handler + " names message type '" + type + "', which does not exist."
                                + NearMisses.hint(type, known)
                                + " Correct the name, or add CREATE MESSAGE TYPE to META-INF/broker.sql.");
            }
        };
        byType.forEach(check);
        results.forEachNamed(check);
    }

    /** The handler of a message type. EndDialog, Error and DialogTimer go only to their own handlers. */
    public Optional<Handler> forType(String messageType) {
        Handler named = byType.get(messageType);
        return Optional.ofNullable(named != null ? named : byRole.get(Role.forType(messageType)));
    }

    /** The handler of a message whose last attempt has failed. */
    public Optional<Handler> onFailure() {
        return Optional.ofNullable(byRole.get(Role.FAILURE));
    }

    /** Each handler method, once. */
    public List<Method> methods() {
        return Stream.concat(all.stream(), results.all())
                .map(Handler::method)
                .distinct()
                .toList();
    }

    /** Those of them that run with no transaction. */
    public List<Method> leasedMethods() {
        return leased;
    }

    /** The handler of what a type's leased handler returns. */
    public Optional<Handler> forResult(String messageType) {
        return results.forType(messageType);
    }

    /** Whether any handler takes a batch. */
    public boolean hasBatch() {
        return all.stream().anyMatch(Handler::isBatch);
    }

    private void add(Method marked, Handler handler) {
        all.add(handler);
        for (Role role : Role.of(marked)) {
            String[] types =
                    role == Role.MESSAGE ? marked.getAnnotation(OnMessage.class).value() : new String[0];
            if (types.length == 0) {
                String what = role == Role.MESSAGE ? role + " without types" : role.toString();
                refuseSecond(byRole.put(role, handler), handler, "are both marked " + what);
            }
            for (String type : types) {
                if (Role.forType(type) != Role.MESSAGE) {
                    throw HandlerMethods.refusal(
                            marked, "names the broker's own type '" + type + "'; use " + Role.forType(type));
                }
                refuseSecond(byType.put(type, handler), handler, "both handle '" + type + "'");
            }
        }
    }

    private static void refuseSecond(@Nullable Handler first, Handler second, String clash) {
        if (first != null && !first.equals(second)) {
            throw new BrokerException("Handlers " + first + " and " + second + " " + clash + "; keep one of them.");
        }
    }
}
