package io.parley.engine.activation.binding;

import io.parley.BrokerConnection;
import io.parley.Leased;
import io.parley.ReceivedMessage;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One handler method. {@link Handlers} gives the same instance for all that the method handles. */
public final class Handler {
    private final Method method;
    private final boolean batch;
    private final @Nullable Duration lease;
    private final List<Signature.Argument> arguments;

    Handler(Class<?> program, Method marked) {
        this(program, marked, void.class);
    }

    /** For {@code @OnResult}, with what the leased handler returns. */
    Handler(Class<?> program, Method marked, Class<?> result) {
        var signature = new Signature(marked, result);
        Leased leased = marked.getAnnotation(Leased.class);
        this.lease = leased == null ? null : Duration.ofSeconds(leased.seconds());
        this.batch = signature.isBatch();
        this.arguments = signature.arguments();
        try {
            this.method = program.getMethod(marked.getName(), marked.getParameterTypes());
        } catch (NoSuchMethodException e) {
            throw new IllegalStateException(marked + " is public, yet " + program + " lacks it", e);
        }
        if (leased != null) {
            LeasedMethods.checkUntransacted(program, method);
        }
    }

    /** The method to call, as the program's class has it. */
    public Method method() {
        return method;
    }

    /** How long its lease lasts, if it is a leased handler. */
    public Optional<Duration> lease() {
        return Optional.ofNullable(lease);
    }

    /** Whether it takes several messages of one group in a call. */
    public boolean isBatch() {
        return batch;
    }

    /**
     * Makes the arguments of one call. Decoding runs here, so call it in the delivery's transaction and with the
     * program's class loader.
     *
     * @param messages one, unless this is a batch handler
     * @param failure what the last attempt threw, for the handler of failures
     * @throws io.parley.BrokerException if a body cannot be read as the handler wants it
     */
    public @Nullable Object[] arguments(
            List<ReceivedMessage> messages, BrokerConnection connection, @Nullable Throwable failure) {
        return arguments(new Signature.Call(messages, connection, failure, null));
    }

    /** The same for the handler of a result. */
    public @Nullable Object[] resultArguments(
            ReceivedMessage message, BrokerConnection connection, @Nullable Object result) {
        return arguments(new Signature.Call(List.of(message), connection, null, result));
    }

    private @Nullable Object[] arguments(Signature.Call call) {
        List<ReceivedMessage> messages = call.messages();
        if (messages.isEmpty() || (!batch && messages.size() > 1)) {
            throw new IllegalArgumentException(this + " cannot take " + messages.size() + " messages");
        }
        @Nullable Object[] values = new Object[arguments.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = arguments.get(i).of(call);
        }
        return values;
    }

    @Override
    public String toString() {
        return HandlerMethods.describe(method);
    }
}
