package io.parley.internal.binding;

import io.parley.BrokerException;
import jakarta.xml.bind.JAXBElement;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.Objects;
import javax.xml.namespace.QName;
import org.w3c.dom.Element;

/** Objects to XML and back. */
public final class XmlBinding {
    private XmlBinding() {}

    /** The XML of an object, with all its state. */
    public static String write(Object value) {
        try {
            var writer = new XmlWriter();
            Element root = writer.root(value);
            for (Object bean : writer.beans()) {
                XmlClass.of(bean.getClass()).state().check(bean, XmlBinding::readBack);
            }
            return XmlTree.print(root);
        } catch (MisfitException e) {
            Class<?> type = value instanceof JAXBElement<?> element ? element.getDeclaredType() : value.getClass();
            throw new BrokerException(
                    8430, "A " + type.getName() + " could not be written as XML: " + e.getMessage(), e);
        }
    }

    /** The object that an XML text describes. */
    public static <T> T read(Reader text, Class<T> type) throws IOException {
        try {
            Element root = XmlTree.parse(text);
            checkRoot(root, type);
            Object value = XmlReader.BINDING.root(root, JavaType.of(type));
            if (value == null) {
                throw new MisfitException("it", "is nil.");
            }
            @SuppressWarnings("unchecked") // Class.cast would refuse an Integer for an int.
            T bound = (T) value;
            return bound;
        } catch (MisfitException e) {
            throw new BrokerException("The body is not the XML of a " + type.getName() + ": " + e.getMessage(), e);
        }
    }

    private static void checkRoot(Element root, Class<?> type) {
        if (Reflection.isOfJdk(type) || type.isArray()) {
            return;
        }
        List<XmlName> names = XmlClass.of(type).rootNames();
        if (names.stream().noneMatch(name -> name.matches(root))) {
            throw new MisfitException(
                    "its root element",
                    "is " + new QName(root.getNamespaceURI(), root.getLocalName()) + ", and not "
                            + names.get(0).qualified() + "; @XmlRootElement gives a class another name or namespace.");
        }
    }

    private static Object readBack(Object bean) {
        Object copy = XmlReader.BINDING.root(new XmlWriter().root(bean), JavaType.of(bean.getClass()));
        return Objects.requireNonNull(copy);
    }
}
