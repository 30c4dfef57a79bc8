package io.parley.engine.activation.binding;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerError;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.Leased;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.OnEnd;
import io.parley.OnError;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.OnTimer;
import io.parley.ReceivedMessage;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each nested type is a program with one mistake, marked with what the refusal must say. */
class HandlerSignaturesTest {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Refused {
        String value();
    }

    static Stream<Class<?>> programs() {
        return Arrays.stream(HandlerSignaturesTest.class.getDeclaredClasses()).filter(type -> !type.isAnnotation());
    }

    @ParameterizedTest
    @MethodSource("programs")
    void aMistakeIsRefusedByName(Class<?> program) {
        assertThatThrownBy(() -> Handlers.of(program))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(program.getSimpleName())
                .hasMessageContaining(program.getAnnotation(Refused.class).value());
    }

    @Refused("has no handler")
    interface Nothing {}

    @Refused("has no handler")
    interface OnlyFailures {
        @OnFailure
        void failed();
    }

    @Refused("handle() is not public")
    static class Hidden {
        @OnMessage
        void handle() {}
    }

    @Refused("handle() is static")
    interface Static {
        @OnMessage
        static void handle() {}
    }

    @Refused("reply by Dialog.send")
    interface Returning {
        @OnMessage
        String handle();
    }

    @Refused("@jakarta.websocket.OnError")
    interface LookAlike {
        @OnMessage
        void handle();

        @jakarta.websocket.OnError
        void failed();
    }

    @Refused("both handle 'a'")
    interface SameType {
        @OnMessage("a")
        void one();

        @OnMessage({"b", "a"})
        void other();
    }

    @Refused("both marked @OnMessage without types")
    interface TwoCatchAlls {
        @OnMessage
        void one();

        @OnMessage
        void other();
    }

    @Refused("both marked @OnEnd")
    interface TwoEnds {
        @OnEnd
        void end();

        @OnEnd
        void end(Dialog dialog);
    }

    @Refused("use @OnEnd")
    interface SystemType {
        @OnMessage(MessageTypes.END_DIALOG)
        void handle();
    }

    @Refused("two bodies")
    interface TwoBodies {
        @OnMessage
        void handle(String text, byte[] bytes);
    }

    @Refused("Dialog twice")
    interface TwoDialogs {
        @OnMessage
        void handle(Dialog one, Dialog other);
    }

    @Refused("only @OnError does")
    interface ErrorAtEnd {
        @OnEnd
        @OnError
        void over(BrokerError error);
    }

    @Refused("only @OnFailure does")
    interface ThrowableInError {
        @OnError
        void handle(Throwable failure);
    }

    @Refused("takes java.lang.Exception")
    interface NarrowThrowable {
        @OnMessage
        void handle();

        @OnFailure
        void failed(Exception failure);
    }

    @Refused("takes a body")
    interface BodyOfTimer {
        @OnTimer
        void handle(String text);
    }

    @Refused("may span dialogs")
    interface BatchWithDialog {
        @OnMessage
        void handle(List<String> texts, Dialog dialog);
    }

    @Refused("either one message or a batch")
    interface BatchWithMessage {
        @OnMessage
        void handle(List<String> texts, ReceivedMessage message);
    }

    @Refused("called for one message")
    interface BatchOfErrors {
        @OnError
        void handle(List<ReceivedMessage> messages);
    }

    @Refused("takes io.parley.Message, which Parley cannot supply")
    interface OutgoingMessage {
        @OnMessage
        void handle(Message message);
    }

    @Refused("takes int")
    interface Primitive {
        @OnMessage
        void handle(int number);
    }

    @Refused("takes java.util.Map<")
    interface Generic {
        @OnMessage
        void handle(Map<String, String> headers);
    }

    @Refused("takes ?")
    interface ListOfAnything {
        @OnMessage
        void handle(List<?> things);
    }

    @Refused("add a method with @OnResult(\"Pay\")")
    interface ResultLost {
        @OnMessage("Pay")
        @Leased
        String pay();
    }

    @Refused("'Pay', which has no @Leased handler")
    interface ResultOfNothing {
        @OnMessage("Pay")
        void pay();

        @OnResult("Pay")
        void paid();
    }

    @Refused("takes java.lang.Integer, but the leased handler returns java.lang.String")
    interface WrongResult {
        @OnMessage
        @Leased
        String pay();

        @OnResult
        void paid(Integer result);
    }

    @Refused("use the Dialog, ConversationGroup or BrokerConnection in @OnResult")
    interface LeasedWithDialog {
        @OnMessage
        @Leased
        void pay(Dialog dialog);
    }

    @Refused("goes with @OnMessage")
    interface LeasedTimer {
        @OnTimer
        @Leased
        void pay();
    }

    @Refused("give at least 3")
    interface ShortLease {
        @OnMessage
        @Leased(seconds = 0)
        void pay();
    }

    @Refused("@Transactional would hold a transaction")
    @jakarta.transaction.Transactional
    interface LeasedInTransaction {
        @OnMessage
        @Leased
        void pay();
    }
}
