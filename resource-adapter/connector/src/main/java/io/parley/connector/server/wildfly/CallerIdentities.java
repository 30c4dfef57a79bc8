package io.parley.connector.server.wildfly;

import io.parley.BrokerException;
import io.parley.engine.security.Caller;
import java.util.concurrent.Callable;
import org.wildfly.security.auth.server.RealmIdentity;
import org.wildfly.security.auth.server.SecurityDomain;
import org.wildfly.security.auth.server.SecurityIdentity;

/** Callers as WildFly knows them. Jakarta EE gives an adapter no way to read one, or to set one for a single call. */
final class CallerIdentities {
    private static final Caller ANONYMOUS = Caller.user("anonymous");

    private CallerIdentities() {}

    /** The principal and roles of whoever is calling the application that this thread is running. */
    static Caller current() {
        SecurityDomain domain = SecurityDomain.getCurrent();
        if (domain == null) {
            return ANONYMOUS;
        }
        SecurityIdentity identity = domain.getCurrentSecurityIdentity();
        return new Caller(identity.getPrincipal().getName(), identity.getRoles()::contains);
    }

    /** Throws unless a bean can be given a caller principal. */
    static void check(Class<?> bean, String user) {
        domainOf(bean, user);
    }

    /** Makes a call of a bean on behalf of a user, who has the roles that the server's realm gives that name, if any. */
    static <T> T runAs(Class<?> bean, String user, Callable<T> call) throws Exception {
        SecurityDomain domain = domainOf(bean, user);
        RealmIdentity known = domain.getIdentity(user);
        try {
            SecurityIdentity identity = known.exists()
                    ? domain.getAnonymousSecurityIdentity().createRunAsIdentity(user, false)
                    : domain.createAdHocIdentity(user);
            return identity.runAs(call);
        } finally {
            known.dispose();
        }
    }

    private static SecurityDomain domainOf(Class<?> bean, String user) {
        Thread thread = Thread.currentThread();
        ClassLoader own = thread.getContextClassLoader();
        thread.setContextClassLoader(bean.getClassLoader());
        try {
            SecurityDomain domain = SecurityDomain.getCurrent();
            if (domain == null) {
                throw new BrokerException(
                        "The queue has EXECUTE AS '" + user + "', but the server gives " + bean.getName()
                                + " no security domain in which to be that user; give the ejb3 subsystem a default-security-domain, or the bean a @SecurityDomain, that names an"
                                + " application-security-domain, or use EXECUTE AS OWNER.");
            }
            return domain;
        } finally {
            thread.setContextClassLoader(own);
        }
    }
}
