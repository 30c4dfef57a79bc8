package io.parley.internal.binding;

import static io.parley.internal.binding.XmlTree.path;

import io.parley.internal.XmlLimits;
import io.parley.internal.binding.XmlProperty.Form;
import jakarta.xml.bind.JAXBContext;
import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.JAXBException;
import jakarta.xml.bind.Marshaller;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlList;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Writes one object as a tree. It writes records as XML Binding would, and leaves other classes to that. */
final class XmlWriter {
    private final Document document = XmlTree.newDocument();
    private final List<Object> beans = new ArrayList<>();
    private int depth;

    Element root(Object value) {
        if (value instanceof JAXBElement<?> given) {
            var name = new XmlName(
                    given.getName().getNamespaceURI(), given.getName().getLocalPart(), false);
            JavaType type = JavaType.of(given.getDeclaredType());
            if (type.raw().isRecord()) {
                element(document, Form.named(name), type, given.getValue(), null);
            } else {
                marshal(document, type.raw(), given);
            }
        } else if (isNameless(value.getClass())) {
            throw new MisfitException("it", "has no name for a root element; put it in a record.");
        } else {
            Class<?> type = value.getClass();
            XmlName name = XmlClass.of(type).rootNames().get(0);
            if (!type.isRecord() && type.isAnnotationPresent(XmlRootElement.class)) {
                marshal(document, type, value);
            } else {
                element(document, Form.named(name), JavaType.of(type), value, null);
            }
        }
        return document.getDocumentElement();
    }

    /** The objects that XML Binding has written. */
    List<Object> beans() {
        return beans;
    }

    private void element(
            Node parent, Form form, JavaType type, @Nullable Object value, @Nullable XmlProperty property) {
        boolean container = property != null && (type.hasItems() || type.is(Map.class));
        if (value != null
                && !container
                && !XmlScalars.includes(type)
                && !type.raw().isRecord()) {
            marshal(parent, type.raw(), named(form.name().qualified(), type.raw(), value));
            return;
        }
        Element element = append(parent, form.name());
        if (value == null) {
            element.setAttributeNS(XmlTree.XSI, "xsi:nil", "true");
        } else {
            fill(element, type, value, property);
        }
    }

    private void fill(Element element, JavaType type, Object value, @Nullable XmlProperty property) {
        if (++depth > XmlLimits.MAX_DEPTH) {
            throw new MisfitException("elements", "are nested more than " + XmlLimits.MAX_DEPTH + " deep.");
        }
        if (value instanceof Record) {
            for (XmlProperty each : XmlClass.of(type.raw()).properties()) {
                each.requireKnownForm();
                property(
                        element,
                        each,
                        type.resolve(each.java().type()),
                        each.java().get(value));
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, each) -> {
                Element entry = append(element, Form.ENTRY.name());
                adaptedElement(entry, List.of(Form.KEY), type.argument(Map.class, 0), key, property);
                adaptedElement(entry, List.of(Form.VALUE), type.argument(Map.class, 1), each, property);
            });
        } else if (XmlScalars.isSequence(type)
                && (property == null || !property.java().has(XmlList.class))) {
            Containers.of(value)
                    .forEach(item -> adaptedElement(element, List.of(Form.ITEM), type.item(), item, property));
        } else {
            element.appendChild(document.createTextNode(text(path(element), type, value, property)));
        }
        depth--;
    }

    private void property(Element owner, XmlProperty property, JavaType declared, @Nullable Object value) {
        if (value == null) {
            return;
        }
        String field = path(owner) + "/" + property.java().name();
        if (declared.raw() == Optional.class) {
            property(owner, property, declared.argument(Optional.class, 0), ((Optional<?>) value).orElse(null));
        } else if (property.kind() == XmlProperty.Kind.TEXT) {
            owner.appendChild(document.createTextNode(adaptedText(field, declared, value, property)));
        } else if (property.kind() == XmlProperty.Kind.ATTRIBUTE) {
            XmlName name = property.forms().get(0).name();
            owner.setAttributeNS(namespace(name), name.local(), adaptedText(field, declared, value, property));
        } else if (property.repeats(declared)) {
            XmlName wrapper = property.wrapper();
            Element parent = wrapper == null ? owner : append(owner, wrapper);
            JavaType itemType = declared.item();
            Containers.of(value).forEach(item -> adaptedElement(parent, property.forms(), itemType, item, property));
        } else {
            adaptedElement(owner, property.forms(), declared, value, property);
        }
    }

    private void adaptedElement(
            Element parent,
            List<Form> forms,
            JavaType declared,
            @Nullable Object given,
            @Nullable XmlProperty property) {
        JavaType adapter = property == null ? null : property.adapter(declared);
        JavaType type = adapter == null ? declared : XmlAdapters.valueType(adapter);
        String field = path(parent) + "/" + forms.get(0).name().local();
        Object value = adapter == null || given == null ? given : XmlAdapters.marshal(field, adapter, given);
        Form form = forms.stream()
                .filter(each -> value == null || each.typeOr(type).boxed().isInstance(value))
                .findFirst()
                .orElseThrow(() ->
                        new MisfitException(field, "has no element for the class of its value; add an @XmlElement."));
        element(parent, form, form.typeOr(type), value, property);
    }

    private static String adaptedText(
            String field, JavaType declared, @Nullable Object given, @Nullable XmlProperty property) {
        JavaType adapter = property == null ? null : property.adapter(declared);
        Object value = adapter == null || given == null ? given : XmlAdapters.marshal(field, adapter, given);
        if (value == null) {
            throw new MisfitException(field, "has a null, which text cannot hold.");
        }
        return text(field, adapter == null ? declared : XmlAdapters.valueType(adapter), value, property);
    }

    private static String text(String field, JavaType type, Object value, @Nullable XmlProperty property) {
        if (XmlScalars.includes(type)) {
            return XmlScalars.print(value);
        }
        if (!XmlScalars.isSequence(type)) {
            throw XmlScalars.notText(field, type);
        }
        List<String> words = Containers.of(value).stream()
                .map(item -> adaptedText(field, type.item(), item, property))
                .toList();
        if (words.stream()
                .anyMatch(
                        word -> word.isEmpty() || XmlScalars.SPACE.matcher(word).find())) {
            throw new MisfitException(
                    field, "is written with spaces between its items, so none may be empty or have a space.");
        }
        return String.join(" ", words);
    }

    private void marshal(Node parent, Class<?> type, Object element) {
        JAXBContext context = Jaxb.context(type);
        Set<Class<?>> known = new HashSet<>(Set.of(type));
        try {
            Marshaller marshaller = context.createMarshaller();
            marshaller.setListener(new Marshaller.Listener() {
                @Override
                public void afterMarshal(Object source) {
                    if (XmlScalars.needsHelp(source.getClass())) {
                        complete(lastElement(parent), source);
                    } else if (!(source instanceof JAXBElement<?>)) {
                        if (known.add(source.getClass()) && !Jaxb.knows(context, source.getClass())) {
                            throw new MisfitException(
                                    source.getClass().getName(),
                                    "would be written as its superclass; name it in an @XmlSeeAlso there.");
                        }
                        beans.add(source);
                    }
                }
            });
            marshaller.marshal(element, parent);
        } catch (JAXBException e) {
            throw new MisfitException(type.getName(), "was refused by Jakarta XML Binding: " + Jaxb.reason(e), e);
        }
    }

    /** XML Binding has just written this value as an empty element, unless it was told to use a record's fields. */
    private void complete(Element element, Object value) {
        XmlAccessorType access = Reflection.setting(value.getClass(), XmlAccessorType.class);
        if (access == null || access.value() != XmlAccessType.FIELD) {
            fill(element, JavaType.of(value instanceof ZoneId ? ZoneId.class : value.getClass()), value, null);
        }
    }

    private static boolean isNameless(Class<?> type) {
        JavaType container = JavaType.of(type);
        return type.getSimpleName().isEmpty()
                || type.isArray()
                || (Reflection.isOfJdk(type) && (container.hasItems() || container.is(Map.class)));
    }

    private static Element lastElement(Node parent) {
        return parent.getLastChild() instanceof Element child ? lastElement(child) : (Element) parent;
    }

    private Element append(Node parent, XmlName name) {
        return (Element) parent.appendChild(document.createElementNS(namespace(name), name.local()));
    }

    private static @Nullable String namespace(XmlName name) {
        return name.namespace().isEmpty() ? null : name.namespace();
    }

    private static <T> JAXBElement<T> named(QName name, Class<T> type, Object value) {
        return new JAXBElement<>(name, type, type.cast(value));
    }
}
