package io.parley.testing;

import io.parley.Leased;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.Priority;
import jakarta.ejb.ApplicationException;
import jakarta.ejb.Singleton;
import jakarta.ejb.TransactionAttribute;
import jakarta.enterprise.inject.Intercepted;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InterceptorBinding;
import jakarta.interceptor.InvocationContext;
import jakarta.transaction.Status;
import jakarta.transaction.Transaction;
import jakarta.transaction.TransactionManager;
import jakarta.transaction.Transactional;
import jakarta.transaction.Transactional.TxType;
import java.io.Serializable;
import java.lang.annotation.Annotation;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs a bean's methods in the transactions that a server would give them. It wraps no exception. */
@TransactionInterceptor.Managed
@Interceptor
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 200)
class TransactionInterceptor implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The kit puts it on each EJB, and on all that is marked {@code Transactional}. */
    @InterceptorBinding
    @Retention(RetentionPolicy.RUNTIME)
    @interface Managed {}

    static final class Literal extends AnnotationLiteral<Managed> implements Managed {
        private static final long serialVersionUID = 1L;
    }

    @Inject
    transient TransactionManager manager;

    @Inject
    @Intercepted
    transient Bean<?> bean;

    @AroundInvoke
    @Nullable
    Object around(InvocationContext call) throws Exception {
        boolean running = manager.getStatus() != Status.STATUS_NO_TRANSACTION;
        TxType kind = kindOf(call.getMethod());
        if (call.getMethod().isAnnotationPresent(Leased.class)
                && (kind == TxType.REQUIRED || kind == TxType.REQUIRES_NEW)) {
            throw new AssertionError(
                    "The handler " + call.getMethod().getName() + " is @Leased, so a server would refuse"
                            + " to run it in a transaction; mark the method @TransactionAttribute(NOT_SUPPORTED).");
        }
        return switch (kind) {
            case REQUIRED -> running ? joining(call) : inNewTransaction(call);
            case REQUIRES_NEW -> apart(() -> inNewTransaction(call));
            case NOT_SUPPORTED -> apart(call::proceed);
            case SUPPORTS -> running ? joining(call) : call.proceed();
            case MANDATORY -> {
                require(running, call, "needs a transaction");
                yield joining(call);
            }
            case NEVER -> {
                require(!running, call, "must not be called in a transaction");
                yield call.proceed();
            }
        };
    }

    /** Of all beans only a singleton starts in a transaction. */
    @PostConstruct
    void start(InvocationContext call) throws Exception {
        if (bean.getBeanClass().isAnnotationPresent(Singleton.class)) {
            apart(() -> inNewTransaction(call));
        } else {
            call.proceed();
        }
    }

    private TxType kindOf(Method method) {
        if (!EjbExtension.isEjb(bean.getBeanClass())) {
            return find(method, Transactional.class).map(Transactional::value).orElse(TxType.REQUIRED);
        }
        return find(method, TransactionAttribute.class)
                .map(attribute -> TxType.valueOf(attribute.value().name()))
                .orElse(TxType.REQUIRED);
    }

    private @Nullable Object inNewTransaction(InvocationContext call) throws Exception {
        manager.begin();
        try {
            return joining(call);
        } catch (Error e) {
            manager.setRollbackOnly();
            throw e;
        } finally {
            if (manager.getStatus() == Status.STATUS_ACTIVE) {
                manager.commit();
            } else {
                manager.rollback();
            }
        }
    }

    private @Nullable Object joining(InvocationContext call) throws Exception {
        try {
            return call.proceed();
        } catch (Exception e) {
            if (rollsBack(call.getMethod(), e)) {
                manager.setRollbackOnly();
            }
            throw e;
        }
    }

    private boolean rollsBack(@Nullable Method method, Exception thrown) {
        if (method == null || EjbExtension.isEjb(bean.getBeanClass())) {
            return Stream.<Class<?>>iterate(thrown.getClass(), Objects::nonNull, Class::getSuperclass)
                    .flatMap(type -> Stream.ofNullable(type.getAnnotation(ApplicationException.class)))
                    .findFirst()
                    .map(ApplicationException::rollback)
                    .orElse(thrown instanceof RuntimeException);
        }
        Transactional rules = find(method, Transactional.class).orElseThrow();
        return Stream.of(rules.dontRollbackOn()).noneMatch(type -> type.isInstance(thrown))
                && (thrown instanceof RuntimeException
                        || Stream.of(rules.rollbackOn()).anyMatch(type -> type.isInstance(thrown)));
    }

    private @Nullable Object apart(Callable<@Nullable Object> work) throws Exception {
        Transaction outer = manager.suspend();
        try {
            return work.call();
        } finally {
            if (outer != null) {
                manager.resume(outer);
            }
        }
    }

    private <A extends Annotation> Optional<A> find(Method method, Class<A> type) {
        return Stream.of(method, method.getDeclaringClass(), bean.getBeanClass())
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(type)))
                .findFirst();
    }

    private static void require(boolean holds, InvocationContext call, String rule) {
        if (!holds) {
            throw new IllegalStateException(call.getMethod() + " " + rule + ".");
        }
    }
}
