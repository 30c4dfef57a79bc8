package io.parley.connector.server;

/** Why a server is activating a bean. What a refusal leads to depends on it. */
public enum ActivationCause {
    /** A refusal fails the deployment. WildFly still keeps the bean, and activates it again at every resume. */
    DEPLOYMENT,
    /** The end of a suspension or of the server's start. A refusal would leave the whole server suspended. */
    RESUME,
    /** Such as {@code start-delivery}, whose caller is told of a refusal. */
    REQUEST
}
