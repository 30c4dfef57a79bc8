package io.parley.engine.activation.binding;

import io.parley.OnResult;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Pairs a program's leased handlers with the handlers of their results, by message type. */
final class ResultHandlers {
    /** Stands for the types that no annotation names. No message type has an empty name. */
    private static final String OTHERS = "";

    private final Map<String, Optional<Handler>> byType = new LinkedHashMap<>();

    /**
     * @param marked the methods marked {@code @OnResult}
     * @param named the types that {@code @OnMessage} names
     */
    ResultHandlers(
            Class<?> program, List<Method> marked, Set<String> named, Function<String, Optional<Handler>> handlerOf) {
        Map<String, Method> methods = byType(marked);
        Set<Method> unused = new LinkedHashSet<>(marked);
        Set<String> types = new LinkedHashSet<>(named);
        types.addAll(methods.keySet());
        types.add(OTHERS);
        for (String type : types) {
            Handler leased = handlerOf
                    .apply(type)
                    .filter(found -> found.lease().isPresent())
                    .orElse(null);
            Method method = methods.getOrDefault(type, methods.get(OTHERS));
            if (leased == null) {
                if (method != null && !type.equals(OTHERS) && methods.containsKey(type)) {
                    throw HandlerMethods.refusal(
                            method,
                            "is for the result of '" + type
                                    + "', which has no @Leased handler; add one, or correct the name");
                }
                continue;
            }
            Class<?> result = leased.method().getReturnType();
            if (method == null && result != void.class) {
                throw HandlerMethods.refusal(
                        leased.method(),
                        "returns a value, which would be lost; make it void, or add a method with @OnResult"
                                + (type.equals(OTHERS) ? "" : "(\"" + type + "\")"));
            }
            unused.remove(method);
            byType.put(type, Optional.ofNullable(method).map(found -> new Handler(program, found, result)));
        }
        if (!unused.isEmpty()) {
            throw HandlerMethods.refusal(
                    unused.iterator().next(),
                    "would never be called, as no @Leased handler gives it a result; add one, or remove it");
        }
    }

    /** For a type that has a leased handler. */
    Optional<Handler> forType(String messageType) {
        return byType.getOrDefault(messageType, byType.getOrDefault(OTHERS, Optional.empty()));
    }

    Stream<Handler> all() {
        return byType.values().stream().flatMap(Optional::stream);
    }

    /** Each type that is named, with its handler. */
    void forEachNamed(BiConsumer<String, Handler> action) {
        byType.forEach((type, handler) ->
                handler.filter(any -> !type.equals(OTHERS)).ifPresent(found -> action.accept(type, found)));
    }

    private static Map<String, Method> byType(List<Method> marked) {
        Map<String, Method> methods = new LinkedHashMap<>();
        for (Method method : marked) {
            String[] types = method.getAnnotation(OnResult.class).value();
            for (String type : types.length == 0 ? new String[] {OTHERS} : types) {
                Method first = methods.put(type, method);
                if (first != null && !first.equals(method)) {
                    throw HandlerMethods.refusal(
                            method,
                            "is for the same results as " + HandlerMethods.describe(first) + "; keep one of them");
                }
            }
        }
        return methods;
    }
}
