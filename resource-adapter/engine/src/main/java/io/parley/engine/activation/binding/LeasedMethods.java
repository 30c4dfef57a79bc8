package io.parley.engine.activation.binding;

import io.parley.Leased;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the annotations of a leased handler, and of the handler of its result, must be. */
final class LeasedMethods {
    /** A lease is renewed when a third of it has passed, which leaves a short one two more tries. */
    private static final int LEAST_SECONDS = 3;

    private static final String TRANSACTIONAL = "jakarta.transaction.Transactional";
    private static final Pattern BEGINS_NONE = Pattern.compile("NOT_SUPPORTED|NEVER|SUPPORTS");

    private LeasedMethods() {}

    static void checkMarks(Method method) {
        Set<Role> roles = Role.of(method);
        Leased leased = method.getAnnotation(Leased.class);
        if (roles.contains(Role.RESULT) && roles.size() > 1) {
            throw HandlerMethods.refusal(method, "is marked @OnResult and as another handler; use two methods");
        }
        if (leased != null && !roles.equals(Set.of(Role.MESSAGE))) {
            throw HandlerMethods.refusal(
                    method, "is marked @Leased, which goes with @OnMessage and with no other handler's mark");
        }
        if (leased != null && leased.seconds() < LEAST_SECONDS) {
            throw HandlerMethods.refusal(
                    method, "has a lease of " + leased.seconds() + " seconds; give at least " + LEAST_SECONDS);
        }
    }

    /** Refuses the annotation by which CDI would begin a transaction. Hosts check for their own. */
    static void checkUntransacted(Class<?> program, Method method) {
        boolean transacted = Stream.<AnnotatedElement>of(method, program)
                .flatMap(element -> Arrays.stream(element.getAnnotations()))
                .filter(annotation -> annotation.annotationType().getName().equals(TRANSACTIONAL))
                .findFirst()
                .filter(annotation ->
                        !BEGINS_NONE.matcher(annotation.toString()).find())
                .isPresent();
        if (transacted) {
            throw HandlerMethods.refusal(
                    method,
                    "is @Leased, but @Transactional would hold a transaction for the whole call; remove that, or mark"
                            + " the method @Transactional(NOT_SUPPORTED)");
        }
    }
}
