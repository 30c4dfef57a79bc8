package io.parley.engine.activation.binding;

import io.parley.BrokerConnection;
import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.ConversationGroup;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.ReceivedMessage;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A handler's parameters, checked, each with the way to fill it. */
final class Signature {
    /** What one call is about. */
    record Call(
            List<ReceivedMessage> messages,
            BrokerConnection connection,
            @Nullable Throwable failure,
            @Nullable Object result) {
        ReceivedMessage first() {
            return messages.get(0);
        }
    }

    /** Fills one parameter. */
    interface Argument {
        @Nullable
        Object of(Call call);
    }

    private enum Kind {
        MESSAGE,
        DIALOG,
        GROUP,
        CONNECTION,
        ERROR,
        FAILURE,
        RESULT,
        BODY,
        MESSAGES,
        BODIES
    }

    private record Parameter(Kind kind, Argument argument) {}

    private static final Map<Type, Parameter> CONTEXT = Map.of(
            ReceivedMessage.class, new Parameter(Kind.MESSAGE, Call::first),
            Dialog.class, new Parameter(Kind.DIALOG, call -> call.first().dialog()),
            ConversationGroup.class,
                    new Parameter(Kind.GROUP, call -> call.first().dialog().group()),
            BrokerConnection.class, new Parameter(Kind.CONNECTION, Call::connection),
            BrokerError.class,
                    new Parameter(Kind.ERROR, call -> call.first().error().orElse(null)),
            Throwable.class, new Parameter(Kind.FAILURE, Call::failure));

    private final Method method;
    private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
    private final List<Argument> arguments = new ArrayList<>();

    /** @param result what the leased handler returns whose result this method gets; void for any other */
    Signature(Method method, Class<?> result) {
        this.method = method;
        for (var declared : method.getParameters()) {
            Type type = declared.getParameterizedType();
            boolean isResult = result != void.class && !kinds.contains(Kind.RESULT) && !CONTEXT.containsKey(type);
            if (isResult && !fits(result, declared.getType())) {
                throw refusal("takes " + type.getTypeName() + ", but the leased handler returns " + result.getTypeName()
                        + "; take that, before any body");
            }
            Parameter parameter = isResult ? new Parameter(Kind.RESULT, Call::result) : parameter(type);
            if (!kinds.add(parameter.kind)) {
                throw refusal(
                        parameter.kind == Kind.BODY || parameter.kind == Kind.BODIES
                                ? "takes two bodies; keep one, and have other things injected into the bean"
                                : "takes " + type.getTypeName() + " twice; keep one");
            }
            arguments.add(parameter.argument);
        }
        Role.of(method).forEach(this::checkFor);
        if (result != void.class && !kinds.contains(Kind.RESULT)) {
            throw refusal("does not take the " + result.getTypeName()
                    + " that the leased handler returns; add that parameter");
        }
        if (method.isAnnotationPresent(Leased.class)
                && !EnumSet.of(Kind.MESSAGE, Kind.BODY).containsAll(kinds)) {
            throw refusal("is @Leased, and so has one message and no transaction; take only a ReceivedMessage and a"
                    + " body, and use the Dialog, ConversationGroup or BrokerConnection in @OnResult");
        }
    }

    boolean isBatch() {
        return kinds.contains(Kind.MESSAGES) || kinds.contains(Kind.BODIES);
    }

    List<Argument> arguments() {
        return List.copyOf(arguments);
    }

    private static boolean fits(Class<?> result, Class<?> parameter) {
        return parameter.equals(result)
                || parameter.isAssignableFrom(
                        MethodType.methodType(result).wrap().returnType());
    }

    private Parameter parameter(Type type) {
        Parameter context = CONTEXT.get(type);
        if (context != null) {
            return context;
        }
        if (type instanceof ParameterizedType list && list.getRawType().equals(List.class)) {
            Type element = list.getActualTypeArguments()[0];
            if (element.equals(ReceivedMessage.class)) {
                return new Parameter(Kind.MESSAGES, call -> List.copyOf(call.messages()));
            }
            Function<ReceivedMessage, Object> decoder = decoder(element);
            return new Parameter(
                    Kind.BODIES, call -> call.messages().stream().map(decoder).toList());
        }
        Function<ReceivedMessage, Object> decoder = decoder(type);
        return new Parameter(Kind.BODY, call -> decoder.apply(call.first()));
    }

    private Function<ReceivedMessage, Object> decoder(Type type) {
        if (type instanceof Class<?> plain) {
            return BodyDecoders.to(plain).orElseThrow(() -> unusable(type));
        }
        throw unusable(type);
    }

    private void checkFor(Role role) {
        if (kinds.contains(Kind.ERROR) && role != Role.ERROR) {
            throw refusal("takes a BrokerError, which " + role + " does not have; only " + Role.ERROR + " does");
        }
        if (kinds.contains(Kind.FAILURE) && role != Role.FAILURE) {
            throw refusal("takes a Throwable, which " + role + " does not have; only " + Role.FAILURE + " does");
        }
        if (kinds.contains(Kind.BODY) && (role == Role.END || role == Role.TIMER)) {
            throw refusal("takes a body, which " + role + " does not have; remove that parameter");
        }
        if (isBatch() && role != Role.MESSAGE) {
            throw refusal("takes a List, but " + role + " is called for one message; take a ReceivedMessage");
        }
        if (isBatch() && kinds.contains(Kind.DIALOG)) {
            throw refusal("takes a List and a Dialog, but a batch may span dialogs; take a List<ReceivedMessage> and"
                    + " ask each for its dialog()");
        }
        if (isBatch() && (kinds.contains(Kind.MESSAGE) || kinds.contains(Kind.BODY))) {
            throw refusal("takes a List beside a single message or body; take either one message or a batch");
        }
    }

    private BrokerException unusable(Type type) {
        return refusal("takes " + type.getTypeName() + ", which Parley cannot supply; take any of ReceivedMessage,"
                + " Dialog, ConversationGroup, BrokerConnection, BrokerError, Throwable and one body ("
                + BodyDecoders.FORMS + "), or a List of messages or bodies");
    }

    private BrokerException refusal(String problemAndRemedy) {
        return HandlerMethods.refusal(method, problemAndRemedy);
    }
}
