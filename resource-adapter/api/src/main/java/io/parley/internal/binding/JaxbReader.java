package io.parley.internal.binding;

import static javax.xml.XMLConstants.XMLNS_ATTRIBUTE_NS_URI;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Unmarshaller;
import jakarta.xml.bind.ValidationEvent;
import jakarta.xml.bind.annotation.XmlElementRef;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.xml.transform.sax.SAXSource;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.AttributesImpl;
import org.xml.sax.helpers.LocatorImpl;
import org.xml.sax.helpers.XMLFilterImpl;

/**
 * Plays an element to XML Binding. As soon as that makes an object, its element is held against its class, and it is
 * given the values that XML Binding cannot read.
 */
final class JaxbReader extends XMLFilterImpl {
    private final Element root;
    private final Set<Element> withheld = Collections.newSetFromMap(new IdentityHashMap<>());
    private Element current;
    private boolean starting;
    private @Nullable Object made;

    private JaxbReader(Element root) {
        this.root = root;
        this.current = root;
    }

    static @Nullable Object read(Element element, JavaType type) {
        var reader = new JaxbReader(element);
        try {
            Unmarshaller unmarshaller = Jaxb.context(type.raw()).createUnmarshaller();
            unmarshaller.setEventHandler(reader::isHarmless);
            unmarshaller.setListener(new Unmarshaller.Listener() {
                @Override
                public void beforeUnmarshal(Object target, @Nullable Object parent) {
                    reader.made = target;
                }
            });
            return unmarshaller
                    .unmarshal(new SAXSource(reader, new InputSource()), type.raw())
                    .getValue();
        } catch (JAXBException e) {
            throw new MisfitException(XmlTree.path(reader.current), "cannot be read: " + Jaxb.reason(e), e);
        }
    }

    @Override
    public void parse(InputSource unused) throws SAXException {
        setDocumentLocator(new LocatorImpl());
        startDocument();
        Map<String, String> inherited = new LinkedHashMap<>();
        for (Node each = root.getParentNode(); each instanceof Element parent; each = each.getParentNode()) {
            prefixes(parent).forEach(inherited::putIfAbsent);
        }
        play(root, inherited);
        endDocument();
    }

    /** The only harmless complaint is that about an unknown element. */
    private boolean isHarmless(ValidationEvent event) {
        return starting && event.getSeverity() != ValidationEvent.FATAL_ERROR && event.getLinkedException() == null;
    }

    private void play(Element element, Map<String, String> inherited) throws SAXException {
        Map<String, String> prefixes = new LinkedHashMap<>(inherited);
        prefixes.putAll(prefixes(element));
        for (var prefix : prefixes.entrySet()) {
            startPrefixMapping(prefix.getKey(), prefix.getValue());
        }
        current = element;
        made = null;
        starting = true;
        startElement(namespace(element), element.getLocalName(), element.getTagName(), attributes(element));
        starting = false;
        if (made != null && !(made instanceof JAXBElement<?>)) {
            prepare(made, element);
        }
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Text text) {
                characters(text.getData().toCharArray(), 0, text.getLength());
            } else if (child instanceof Element inner && !withheld.contains(inner)) {
                play(inner, Map.of());
            }
        }
        current = element;
        endElement(namespace(element), element.getLocalName(), element.getTagName());
        for (String prefix : prefixes.keySet()) {
            endPrefixMapping(prefix);
        }
    }

    private void prepare(Object bean, Element element) {
        XmlClass shape = XmlClass.of(bean.getClass());
        String named = element.getAttributeNS(XmlTree.XSI, "type").trim();
        if (!named.isEmpty() && !shape.hasTypeName(named.substring(named.indexOf(':') + 1))) {
            throw MisfitException.value(XmlTree.path(element) + "/@xsi:type", named, "a known subclass");
        }
        XmlFinder.refuseStrays(element, shape);
        for (XmlProperty property : shape.properties()) {
            JavaType type = JavaType.of(bean.getClass()).resolve(property.java().type());
            if (property.kind() == XmlProperty.Kind.OTHER || (type.raw().isPrimitive() && property.isReadOnly())) {
                continue;
            }
            List<Element> own = property.elementsIn(element);
            if (own.isEmpty() || !needsHelp(property, type, own.get(0))) {
                XmlReader.CHECKING.property(element, property, type);
            } else {
                withheld.addAll(own);
                give(bean, property, XmlReader.BINDING.property(element, property, type));
            }
        }
    }

    /** Unless a property is marked nillable, XML Binding reads a nil element as 0 or as something empty. */
    private static boolean needsHelp(XmlProperty property, JavaType type, Element first) {
        return !property.java().has(XmlElementRef.class)
                && ((XmlTree.isNil(first) && !property.repeats(type))
                        || property.needsHelp(type)
                        || property.forms().stream().anyMatch(form -> property.needsHelp(form.typeOr(type))));
    }

    @SuppressWarnings("unchecked")
    private static void give(Object bean, XmlProperty property, @Nullable Object value) {
        if (property.isReadOnly()
                && value instanceof Collection<?> items
                && property.java().get(bean) instanceof Collection<?> live) {
            live.clear();
            ((Collection<Object>) live).addAll(items);
        } else {
            property.java().set(bean, value);
        }
    }

    private static Map<String, String> prefixes(Element element) {
        Map<String, String> prefixes = new LinkedHashMap<>();
        for (Attr each : XmlTree.attributes(element)) {
            if (namespace(each).equals(XMLNS_ATTRIBUTE_NS_URI)) {
                prefixes.put(each.getPrefix() == null ? "" : each.getLocalName(), each.getValue());
            }
        }
        return prefixes;
    }

    private static AttributesImpl attributes(Element element) {
        var attributes = new AttributesImpl();
        for (Attr each : XmlTree.attributes(element)) {
            if (!namespace(each).equals(XMLNS_ATTRIBUTE_NS_URI)) {
                attributes.addAttribute(namespace(each), each.getLocalName(), each.getName(), "CDATA", each.getValue());
            }
        }
        return attributes;
    }

    private static String namespace(Node node) {
        return Objects.requireNonNullElse(node.getNamespaceURI(), "");
    }
}
