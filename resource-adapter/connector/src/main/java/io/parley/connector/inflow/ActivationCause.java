package io.parley.connector.inflow;

import java.util.List;

/** Why WildFly is activating a bean. It does not say, and what a refusal leads to depends on it. */
enum ActivationCause {
    /** A refusal fails the deployment. The server still keeps the bean, and activates it again at every resume. */
    DEPLOYMENT,
    /** The end of a suspension or of the server's start. A refusal would leave the whole server suspended. */
    RESUME,
    /** Such as {@code start-delivery}, whose caller is told of a refusal. */
    REQUEST;

    private static final String COMPONENT = "org.jboss.as.ejb3.component.messagedriven.MessageDrivenComponent";

    static ActivationCause current() {
        List<String> callers = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getClassName().startsWith(COMPONENT))
                        .map(StackWalker.StackFrame::getMethodName)
                        .toList());
        if (callers.contains("resume")) {
            return RESUME;
        }
        return callers.contains("start") ? DEPLOYMENT : REQUEST;
    }
}
