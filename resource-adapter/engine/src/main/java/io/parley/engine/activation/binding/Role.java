package io.parley.engine.activation.binding;

import io.parley.MessageTypes;
import io.parley.OnEnd;
import io.parley.OnError;
import io.parley.OnFailure;
import io.parley.OnMessage;
import io.parley.OnResult;
import io.parley.OnTimer;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.Set;

/** What a handler is called for. One method may have several roles. */
enum Role {
    MESSAGE(OnMessage.class),
    END(OnEnd.class),
    ERROR(OnError.class),
    TIMER(OnTimer.class),
    FAILURE(OnFailure.class),
    RESULT(OnResult.class);

    private final Class<? extends Annotation> annotation;

    Role(Class<? extends Annotation> annotation) {
        this.annotation = annotation;
    }

    static Set<Role> of(Method method) {
        Set<Role> roles = EnumSet.allOf(Role.class);
        roles.removeIf(role -> !method.isAnnotationPresent(role.annotation));
        return roles;
    }

    static Role forType(String messageType) {
        return switch (messageType) {
            case MessageTypes.END_DIALOG -> END;
            case MessageTypes.ERROR -> ERROR;
            case MessageTypes.DIALOG_TIMER -> TIMER;
            default -> MESSAGE;
        };
    }

    @Override
    public String toString() {
        return "@" + annotation.getSimpleName();
    }
}
