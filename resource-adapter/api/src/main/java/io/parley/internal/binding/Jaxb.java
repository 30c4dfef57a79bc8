package io.parley.internal.binding;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.JAXBException;
import javax.xml.namespace.QName;
import org.xml.sax.helpers.DefaultHandler;

/** The context of XML Binding for a class. */
final class Jaxb {
    // A ClassValue goes with its class, so an undeployed application is not kept alive.
    private static final ClassValue<JAXBContext> CONTEXTS = new ClassValue<>() {
        @Override
        protected JAXBContext computeValue(Class<?> type) {
            try {
                return JAXBContext.newInstance(type);
            } catch (JAXBException e) {
                throw new MisfitException(type.getName(), "cannot be mapped by Jakarta XML Binding: " + e, e);
            }
        }
    };

    private Jaxb() {}

    static JAXBContext context(Class<?> type) {
        return CONTEXTS.get(type);
    }

    /** Whether a context knows this very class. It writes any other as the nearest superclass that it knows. */
    static <T> boolean knows(JAXBContext context, Class<T> type) {
        try {
            context.createMarshaller().marshal(new JAXBElement<>(new QName("nil"), type, null), new DefaultHandler());
            return true;
        } catch (JAXBException unknown) {
            return false;
        }
    }

    /** The exception that has the reason. */
    static Throwable reason(JAXBException e) {
        return e.getMessage() == null && e.getCause() != null ? e.getCause() : e;
    }
}
