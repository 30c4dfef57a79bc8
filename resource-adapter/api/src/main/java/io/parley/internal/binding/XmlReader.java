package io.parley.internal.binding;

import static io.parley.internal.binding.XmlTree.path;

import io.parley.internal.binding.XmlProperty.Form;
import jakarta.xml.bind.annotation.XmlList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Reads records, simple values and their containers strictly, and hands other classes to {@link JaxbReader}. */
final class XmlReader {
    static final XmlReader BINDING = new XmlReader(true);

    /** Only refuses what it would not read, for the values that XML Binding then reads itself. */
    static final XmlReader CHECKING = new XmlReader(false);

    private final boolean binds;

    private XmlReader(boolean binds) {
        this.binds = binds;
    }

    @Nullable
    Object root(Element root, JavaType type) {
        return XmlTree.isNil(root) ? null : element(root, Form.ITEM, type, null);
    }

    /** The value that an element has for one of the properties of its class. */
    @Nullable
    Object property(Element owner, XmlProperty property, JavaType declared) {
        if (declared.raw() == Optional.class) {
            return Optional.ofNullable(property(owner, property, declared.argument(Optional.class, 0)));
        }
        if (property.kind() == XmlProperty.Kind.TEXT) {
            return adaptedText(owner, XmlTree.ownText(owner), declared, property);
        }
        List<Form> forms = property.forms();
        if (property.kind() == XmlProperty.Kind.ATTRIBUTE) {
            Node attribute = XmlFinder.atMostOne(XmlFinder.attributes(owner, forms));
            return attribute == null
                    ? absent(path(owner) + "/@" + forms.get(0).name().local(), declared)
                    : adaptedText(attribute, attribute.getNodeValue(), declared, property);
        }
        if (!property.repeats(declared)) {
            return single(owner, forms, declared, property);
        }
        XmlName wrapper = property.wrapper();
        Element parent =
                wrapper == null ? owner : XmlFinder.atMostOne(XmlFinder.elements(owner, List.of(Form.named(wrapper))));
        return parent == null || (wrapper != null && XmlTree.isNil(parent))
                ? null
                : items(parent, forms, declared, property);
    }

    private @Nullable Object single(Element parent, List<Form> forms, JavaType type, @Nullable XmlProperty property) {
        Element element = XmlFinder.atMostOne(XmlFinder.elements(parent, forms));
        return element == null
                ? absent(path(parent) + "/" + forms.get(0).name().local(), type)
                : adaptedElement(element, forms, type, property);
    }

    private @Nullable Object items(Element parent, List<Form> forms, JavaType type, @Nullable XmlProperty property) {
        List<@Nullable Object> items = new ArrayList<>();
        JavaType itemType = type.item();
        for (Element element : XmlFinder.elements(parent, forms)) {
            items.add(adaptedElement(element, forms, itemType, property));
        }
        return collect(parent, type, items);
    }

    private @Nullable Object adaptedElement(
            Element element, List<Form> forms, JavaType declared, @Nullable XmlProperty property) {
        if (XmlTree.isNil(element)) {
            return absent(path(element), declared);
        }
        Form form = forms.stream()
                .filter(each -> each.name().matches(element))
                .findFirst()
                .orElseThrow();
        return adapted(element, declared, property, type -> {
            boolean spaced = property != null && property.java().has(XmlList.class) && XmlScalars.isSequence(type);
            return spaced
                    ? text(element, XmlTree.ownText(element), type, property)
                    : element(element, form, XmlScalars.isSequence(type) ? type : form.typeOr(type), property);
        });
    }

    private @Nullable Object element(Element element, Form form, JavaType type, @Nullable XmlProperty property) {
        if (XmlScalars.includes(type)) {
            if (!XmlTree.children(element).isEmpty()) {
                throw new MisfitException(path(element), "holds elements, where a simple value should be.");
            }
            String text = XmlTree.ownText(element);
            return text(element, text.isEmpty() ? form.whenEmpty() : text, type, property);
        }
        if (XmlScalars.isSequence(type) && (property != null || type.raw().isArray())) {
            XmlFinder.refuseText(element);
            return items(element, List.of(Form.ITEM), type, property);
        }
        if (type.is(Map.class) && property != null) {
            return map(element, type, property);
        }
        if (type.raw().isRecord() && binds) {
            return record(element, type);
        }
        XmlScalars.checkZone(path(element), type, XmlTree.ownText(element));
        XmlScalars.checkOwnType(element);
        if (!Reflection.isOfJdk(type.raw()) && XmlClass.of(type.raw()).isOnlyText()) {
            CHECKING.text(element, XmlTree.ownText(element), type, null);
        }
        return binds ? JaxbReader.read(element, type) : null;
    }

    private Object record(Element element, JavaType type) {
        XmlClass shape = XmlClass.of(type.raw());
        XmlFinder.refuseStrays(element, shape);
        Map<String, @Nullable Object> values = new HashMap<>();
        for (XmlProperty each : shape.properties()) {
            each.requireKnownForm();
            values.put(
                    each.java().name(),
                    property(element, each, type.resolve(each.java().type())));
        }
        return Reflection.createRecord(path(element), type.raw(), values);
    }

    private @Nullable Object map(Element element, JavaType type, @Nullable XmlProperty property) {
        XmlFinder.refuseText(element);
        Map<@Nullable Object, @Nullable Object> map = binds ? Containers.newMap(type) : new HashMap<>();
        for (Element entry : XmlFinder.elements(element, List.of(Form.ENTRY))) {
            Object key = single(entry, List.of(Form.KEY), type.argument(Map.class, 0), property);
            if (key != null && map.containsKey(key)) {
                throw new MisfitException(path(entry), "has the same key as an earlier one.");
            }
            map.put(key, single(entry, List.of(Form.VALUE), type.argument(Map.class, 1), property));
        }
        return map;
    }

    private @Nullable Object adaptedText(Node node, String text, JavaType declared, @Nullable XmlProperty property) {
        return adapted(node, declared, property, type -> text(node, text, type, property));
    }

    private @Nullable Object text(Node node, String text, JavaType type, @Nullable XmlProperty property) {
        if (XmlScalars.includes(type)) {
            return XmlScalars.parse(path(node), type, text);
        }
        if (XmlScalars.isSequence(type)) {
            List<@Nullable Object> items = new ArrayList<>();
            XmlScalars.SPACE
                    .splitAsStream(text)
                    .filter(word -> !word.isEmpty())
                    .forEach(word -> items.add(adaptedText(node, word, type.item(), property)));
            return collect(node, type, items);
        }
        if (binds) {
            throw XmlScalars.notText(path(node), type);
        }
        XmlScalars.checkZone(path(node), type, text);
        if (!Reflection.isOfJdk(type.raw()) && XmlClass.of(type.raw()).isOnlyText()) {
            XmlProperty only = XmlClass.of(type.raw()).properties().get(0);
            adaptedText(node, text, type.resolve(only.java().type()), only);
        }
        return null;
    }

    private @Nullable Object adapted(
            Node node, JavaType declared, @Nullable XmlProperty property, Function<JavaType, @Nullable Object> read) {
        JavaType adapter = property == null ? null : property.adapter(declared);
        if (adapter == null) {
            return read.apply(declared);
        }
        Object value = read.apply(XmlAdapters.valueType(adapter));
        if (!binds) {
            return null;
        }
        Object adapted = value == null ? null : XmlAdapters.unmarshal(path(node), adapter, value);
        return adapted == null ? absent(path(node), declared) : adapted;
    }

    private @Nullable Object collect(Node node, JavaType type, List<@Nullable Object> items) {
        try {
            return binds ? Containers.collect(type, items) : null;
        } catch (NullPointerException | ClassCastException e) {
            throw new MisfitException(
                    path(node), "has items that a " + type.raw().getSimpleName() + " cannot hold.", e);
        }
    }

    private static @Nullable Object absent(String field, JavaType type) {
        if (type.raw().isPrimitive()) {
            throw MisfitException.missing(field, type.raw());
        }
        return null;
    }
}
