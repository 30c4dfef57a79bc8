package io.parley;

import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.Unmarshaller;
import jakarta.xml.bind.ValidationEvent;
import java.io.Reader;
import java.io.StringWriter;
import javax.xml.namespace.QName;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Objects to XML and back. */
final class XmlBinding {
    /** The same as for VALIDATION, and as in SQL Server. */
    private static final int MAX_DEPTH = 128;

    // A ClassValue goes with its class, so an undeployed application is not kept alive.
    private static final ClassValue<JAXBContext> CONTEXTS = new ClassValue<>() {
        @Override
        protected JAXBContext computeValue(Class<?> type) {
            try {
                return JAXBContext.newInstance(type);
            } catch (JAXBException e) {
                throw new BrokerException("Jakarta XML Binding cannot map " + type.getName() + ": " + e, e);
            }
        }
    };

    private XmlBinding() {}

    static String write(Object value) {
        Class<?> type = value instanceof JAXBElement<?> element ? element.getDeclaredType() : value.getClass();
        JAXBContext context = CONTEXTS.get(type);
        try {
            Marshaller marshaller = context.createMarshaller();
            marshaller.setProperty(Marshaller.JAXB_FRAGMENT, true);
            var text = new StringWriter();
            marshaller.marshal(context.createJAXBIntrospector().isElement(value) ? value : rooted(type, value), text);
            return text.toString();
        } catch (JAXBException e) {
            throw new BrokerException(8430, "A " + type.getName() + " could not be written as XML: " + e, e);
        }
    }

    static <T> T read(Reader text, Class<T> type) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty("jdk.xml.maxElementDepth", MAX_DEPTH);
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(text);
            while (reader.next() != XMLStreamConstants.START_ELEMENT) {
                if (reader.getEventType() == XMLStreamConstants.DTD) {
                    throw new XMLStreamException("a DTD is not allowed");
                }
            }
            Unmarshaller unmarshaller = CONTEXTS.get(type).createUnmarshaller();
            // By default a value that cannot be converted, such as "ten" for a number, silently stays unset.
            unmarshaller.setEventHandler(
                    event -> event.getSeverity() != ValidationEvent.FATAL_ERROR && event.getLinkedException() == null);
            T value = unmarshaller.unmarshal(reader, type).getValue();
            // A second top-level element fails here, instead of being dropped unseen.
            while (reader.hasNext()) {
                reader.next();
            }
            return value;
        } catch (JAXBException | XMLStreamException e) {
            throw new BrokerException("The body is not the XML of a " + type.getName() + ": " + e, e);
        }
    }

    private static <T> JAXBElement<T> rooted(Class<T> type, Object value) {
        String name = type.getSimpleName();
        var root = new QName(Character.toLowerCase(name.charAt(0)) + name.substring(1));
        return new JAXBElement<>(root, type, type.cast(value));
    }
}
