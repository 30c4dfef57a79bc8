package io.parley.spring;

import io.parley.BrokerException;
import io.parley.QueueReader;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.binding.Handlers;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.annotation.BeanFactoryAnnotationUtils;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.scheduling.annotation.Async;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.TransactionManager;
import org.springframework.transaction.annotation.AnnotationTransactionAttributeSource;
import org.springframework.transaction.interceptor.TransactionAttribute;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** A bean marked {@link QueueReader}, as the engine calls it: through its proxy, so that its aspects apply. */
final class BeanProgram implements Program {
    private static final Set<Integer> JOINING = Set.of(
            TransactionDefinition.PROPAGATION_REQUIRED,
            TransactionDefinition.PROPAGATION_MANDATORY,
            TransactionDefinition.PROPAGATION_SUPPORTS,
            TransactionDefinition.PROPAGATION_NESTED);
    private static final Set<Integer> BEGINNING_NONE = Set.of(
            TransactionDefinition.PROPAGATION_NOT_SUPPORTED,
            TransactionDefinition.PROPAGATION_NEVER,
            TransactionDefinition.PROPAGATION_SUPPORTS);

    private final BeanFactory beans;
    private final String name;
    private final Class<?> type;
    private final Map<Method, Method> throughProxy = new HashMap<>();

    /** Throws {@link BrokerException} for a handler that would not run in the transaction that receives its message. */
    BeanProgram(BeanFactory beans, String name, PlatformTransactionManager manager) {
        Object bean = beans.getBean(name);
        this.beans = beans;
        this.name = name;
        this.type = ClassUtils.getUserClass(AopProxyUtils.ultimateTargetClass(bean));
        Handlers handlers = Handlers.of(type);
        for (Method handler : handlers.methods()) {
            if (handlers.leasedMethods().contains(handler)) {
                checkLeased(handler);
            } else {
                checkTransaction(handler, manager);
            }
            throughProxy.put(handler, invocable(handler, bean));
        }
    }

    @Override
    public Class<?> type() {
        return type;
    }

    @Override
    public Instance open() {
        Object bean = beans.getBean(name);
        return (handler, arguments) -> {
            try {
                return Objects.requireNonNull(throughProxy.get(handler)).invoke(bean, arguments);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
        };
    }

    private boolean isAsync(Method handler) {
        return AnnotatedElementUtils.hasAnnotation(handler, Async.class)
                || AnnotatedElementUtils.hasAnnotation(type, Async.class);
    }

    private void checkLeased(Method handler) {
        if (isAsync(handler)) {
            throw new BrokerException("The handler " + handler.getName()
                    + " is @Leased, and its message would be consumed before its work is done; remove @Async.");
        }
        TransactionAttribute wanted = new AnnotationTransactionAttributeSource().getTransactionAttribute(handler, type);
        if (wanted != null && !BEGINNING_NONE.contains(wanted.getPropagationBehavior())) {
            throw new BrokerException(
                    "The handler " + handler.getName() + " is @Leased, but @Transactional would hold a"
                            + " transaction for the whole call; remove that, or give the method the propagation NOT_SUPPORTED.");
        }
    }

    private void checkTransaction(Method handler, PlatformTransactionManager manager) {
        if (isAsync(handler)) {
            throw outsideTransaction(handler, "@Async");
        }
        TransactionAttribute wanted = new AnnotationTransactionAttributeSource().getTransactionAttribute(handler, type);
        if (wanted == null) {
            return;
        }
        if (!JOINING.contains(wanted.getPropagationBehavior())) {
            throw outsideTransaction(handler, "the propagation from its @Transactional");
        }
        String qualifier = wanted.getQualifier();
        if (qualifier != null
                && !qualifier.isEmpty()
                && !BeanFactoryAnnotationUtils.qualifiedBeanOfType(beans, TransactionManager.class, qualifier)
                        .equals(manager)) {
            throw outsideTransaction(handler, "the transaction manager '" + qualifier + "' from its @Transactional");
        }
    }

    private static Method invocable(Method handler, Object bean) {
        if (AopUtils.isCglibProxy(bean) && Modifier.isFinal(handler.getModifiers())) {
            throw new BrokerException("The handler " + handler.getName()
                    + " is final, so it would run on Spring's proxy and not on the bean; remove that modifier.");
        }
        try {
            Method found = AopUtils.selectInvocableMethod(handler, bean.getClass());
            ReflectionUtils.makeAccessible(found);
            return found;
        } catch (IllegalStateException e) {
            throw new BrokerException(
                    "Spring's proxy of the bean has only its interfaces, and so lacks the handler " + handler.getName()
                            + "; declare it in one of them, or leave spring.aop.proxy-target-class at true.",
                    e);
        }
    }

    private static BrokerException outsideTransaction(Method handler, String cause) {
        return new BrokerException("The handler " + handler.getName() + " would run outside the transaction that"
                + " receives its message, which could lose or repeat its work; remove " + cause + ".");
    }
}
