package io.parley.engine.activation.binding;

import io.parley.BrokerException;
import io.parley.Leased;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the methods that are marked as handlers, inherited ones too. */
final class HandlerMethods {
    private HandlerMethods() {}

    /** An override keeps the marks of the method that it overrides, unless it has its own. */
    static List<Method> of(Class<?> program) {
        var found = new ArrayList<Method>();
        for (Class<?> type : lineage(program)) {
            Method[] declared = type.getDeclaredMethods();
            Arrays.sort(declared, Comparator.comparing(Method::toString));
            for (Method method : declared) {
                refuseLookAlikes(method);
                LeasedMethods.checkMarks(method);
                if (!method.isBridge() && !Role.of(method).isEmpty() && !isOverridden(method, found)) {
                    checkCallable(method);
                    found.add(method);
                }
            }
        }
        return found;
    }

    static String describe(Method method) {
        return method.getDeclaringClass().getName() + "." + method.getName()
                + Arrays.stream(method.getParameterTypes())
                        .map(Class::getSimpleName)
                        .collect(Collectors.joining(", ", "(", ")"));
    }

    static BrokerException refusal(Method method, String problemAndRemedy) {
        return new BrokerException("Handler " + describe(method) + " " + problemAndRemedy + ".");
    }

    private static List<Class<?>> lineage(Class<?> program) {
        var types = new ArrayList<Class<?>>();
        for (Class<?> type = program; type != null && type != Object.class; type = type.getSuperclass()) {
            types.add(type);
        }
        for (int i = 0; i < types.size(); i++) {
            types.addAll(Arrays.asList(types.get(i).getInterfaces()));
        }
        Set<Class<?>> distinct = new LinkedHashSet<>(types);
        return List.copyOf(distinct);
    }

    // An override with narrower, generic parameters shows as a bridge method in its class.
    private static boolean isOverridden(Method method, List<Method> found) {
        return found.stream()
                .filter(lower -> lower.getName().equals(method.getName()))
                .anyMatch(lower -> sameParameters(lower, method)
                        || (!Arrays.equals(method.getParameterTypes(), method.getGenericParameterTypes())
                                && hasBridge(lower.getDeclaringClass(), method)));
    }

    private static boolean hasBridge(Class<?> type, Method to) {
        return Arrays.stream(type.getDeclaredMethods())
                .anyMatch(own -> own.isBridge() && own.getName().equals(to.getName()) && sameParameters(own, to));
    }

    private static boolean sameParameters(Method one, Method other) {
        return Arrays.equals(one.getParameterTypes(), other.getParameterTypes());
    }

    private static void refuseLookAlikes(Method method) {
        for (Annotation annotation : method.getAnnotations()) {
            Class<?> type = annotation.annotationType();
            if (Set.of("jakarta.websocket", "javax.websocket").contains(type.getPackageName())) {
                throw refusal(
                        method,
                        "is marked @" + type.getName() + ", which Parley never calls; import the annotation from"
                                + " io.parley instead");
            }
        }
    }

    private static void checkCallable(Method method) {
        if (!Modifier.isPublic(method.getModifiers())) {
            throw refusal(method, "is not public; make it public");
        }
        if (Modifier.isStatic(method.getModifiers())) {
            throw refusal(method, "is static; make it an instance method");
        }
        if (method.getReturnType() != void.class && !method.isAnnotationPresent(Leased.class)) {
            throw refusal(method, "returns a value, which would be lost; make it void, and reply by Dialog.send");
        }
    }
}
