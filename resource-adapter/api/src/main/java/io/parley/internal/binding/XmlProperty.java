package io.parley.internal.binding;

import static io.parley.internal.binding.XmlClass.DEFAULT;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlAnyAttribute;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementRef;
import jakarta.xml.bind.annotation.XmlElementRefs;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlElements;
import jakarta.xml.bind.annotation.XmlIDREF;
import jakarta.xml.bind.annotation.XmlList;
import jakarta.xml.bind.annotation.XmlMixed;
import jakarta.xml.bind.annotation.XmlNsForm;
import jakarta.xml.bind.annotation.XmlSchema;
import jakarta.xml.bind.annotation.XmlType;
import jakarta.xml.bind.annotation.XmlValue;
import jakarta.xml.bind.annotation.adapters.XmlAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapter;
import jakarta.xml.bind.annotation.adapters.XmlJavaTypeAdapters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * How a property appears in XML.
 *
 * @param owner the class whose settings apply to it
 * @param forms its names; several where the name says which class a value has
 */
record XmlProperty(
        Property java,
        Class<?> owner,
        Kind kind,
        List<Form> forms,
        @Nullable XmlName wrapper) {
    enum Kind {
        ELEMENT,
        ATTRIBUTE,
        TEXT,
        /** Wildcards, mixed content and references, which only XML Binding itself knows. */
        OTHER
    }

    /**
     * @param type the class of the values of this name, unless that is the declared one
     * @param whenEmpty the text that an empty element stands for
     */
    record Form(XmlName name, @Nullable Class<?> type, String whenEmpty) {
        static final Form ITEM = named(XmlName.plain("item"));
        static final Form ENTRY = named(XmlName.plain("entry"));
        static final Form KEY = named(XmlName.plain("key"));
        static final Form VALUE = named(XmlName.plain("value"));

        static Form named(XmlName name) {
            return new Form(name, null, "");
        }

        JavaType typeOr(JavaType declared) {
            return type == null || type == declared.raw() ? declared : JavaType.of(type);
        }
    }

    static XmlProperty of(Property java, Class<?> owner) {
        XmlSchema schema = Reflection.setting(owner, XmlSchema.class);
        XmlAttribute attribute = java.annotation(XmlAttribute.class);
        XmlElementRef reference = java.annotation(XmlElementRef.class);
        XmlElementWrapper wrapping = java.annotation(XmlElementWrapper.class);
        String qualified = typeNamespace(owner);
        String elements = schema != null && schema.elementFormDefault() == XmlNsForm.QUALIFIED ? qualified : "";
        XmlName wrapper = wrapping == null ? null : name(wrapping.namespace(), elements, wrapping.name(), java);
        JavaType declared = JavaType.of(owner).resolve(java.type());
        if (Stream.of(XmlAnyElement.class, XmlAnyAttribute.class, XmlMixed.class, XmlElementRefs.class, XmlIDREF.class)
                .anyMatch(java::has)) {
            return new XmlProperty(java, owner, Kind.OTHER, List.of(), null);
        }
        if (java.has(XmlValue.class)) {
            return new XmlProperty(java, owner, Kind.TEXT, List.of(), null);
        }
        if (attribute != null) {
            String usual = schema != null && schema.attributeFormDefault() == XmlNsForm.QUALIFIED ? qualified : "";
            XmlName given = name(attribute.namespace(), usual, attribute.name(), java);
            var name = new XmlName(
                    given.namespace(), given.local(), attribute.name().equals(DEFAULT));
            return new XmlProperty(java, owner, Kind.ATTRIBUTE, List.of(Form.named(name)), null);
        }
        if (reference != null) {
            JavaType item = declared.hasItems() ? declared.item() : declared;
            var name = new XmlName(reference.namespace(), reference.name(), false);
            var form = new Form(name, item.argument(JAXBElement.class, 0).raw(), "");
            boolean named = item.is(JAXBElement.class) && !reference.name().equals(DEFAULT);
            return new XmlProperty(java, owner, named ? Kind.ELEMENT : Kind.OTHER, List.of(form), wrapper);
        }
        if (declared.is(Map.class) && wrapper != null) {
            return new XmlProperty(java, owner, Kind.ELEMENT, List.of(Form.named(wrapper)), null);
        }
        return new XmlProperty(java, owner, Kind.ELEMENT, forms(java, elements), wrapper);
    }

    /** Whether each item of a value of this type is an element by itself. */
    boolean repeats(JavaType type) {
        return XmlScalars.isSequence(type) && adapter(type) == null && !java.has(XmlList.class);
    }

    /** The adapter for the property's values or items of this type: its own, its package's or the type's. */
    @Nullable
    JavaType adapter(JavaType type) {
        XmlJavaTypeAdapter own = java.annotation(XmlJavaTypeAdapter.class);
        if (own != null
                && type.is(
                        JavaType.of(own.value()).argument(XmlAdapter.class, 1).raw())) {
            return JavaType.of(own.value());
        }
        XmlJavaTypeAdapters several = owner.getPackage().getAnnotation(XmlJavaTypeAdapters.class);
        XmlJavaTypeAdapter found = Stream.concat(
                        several == null ? Stream.empty() : Arrays.stream(several.value()),
                        Stream.ofNullable(owner.getPackage().getAnnotation(XmlJavaTypeAdapter.class)))
                .filter(each -> each.type() == type.raw())
                .findFirst()
                .orElseGet(() -> type.raw().getAnnotation(XmlJavaTypeAdapter.class));
        return found == null ? null : JavaType.of(found.value());
    }

    /** Whether a value of this type is or holds something that XML Binding cannot read by itself. */
    boolean needsHelp(JavaType type) {
        JavaType adapter = adapter(type);
        JavaType inXml = adapter == null ? type : XmlAdapters.valueType(adapter);
        boolean holds = inXml.hasItems() || inXml.is(Map.class);
        return XmlScalars.needsHelp(inXml.raw())
                || (holds && inXml.arguments().stream().anyMatch(this::needsHelp));
    }

    /** Its elements, or its wrapper, among the children of an element. */
    List<Element> elementsIn(Element parent) {
        return kind == Kind.ELEMENT
                ? XmlFinder.elements(parent, wrapper == null ? forms : List.of(Form.named(wrapper)))
                : List.of();
    }

    boolean isReadOnly() {
        return java.getter() != null && java.setter() == null;
    }

    /** For the component of a record. */
    void requireKnownForm() {
        if (kind == Kind.OTHER || java.has(XmlElementRef.class)) {
            throw new MisfitException(
                    owner.getName() + "." + java.name(),
                    "is a wildcard, a reference or mixed content, which a record cannot have; use a class.");
        }
    }

    private static List<Form> forms(Property java, String usualNamespace) {
        XmlElements several = java.annotation(XmlElements.class);
        List<XmlElement> elements = several != null
                ? List.of(several.value())
                : Stream.ofNullable(java.annotation(XmlElement.class)).toList();
        var forms = new ArrayList<Form>();
        for (XmlElement each : elements) {
            forms.add(new Form(
                    name(each.namespace(), usualNamespace, each.name(), java),
                    each.type() == XmlElement.DEFAULT.class ? null : each.type(),
                    each.defaultValue().equals("\0") ? "" : each.defaultValue()));
        }
        return forms.isEmpty() ? List.of(Form.named(new XmlName(usualNamespace, java.name(), false))) : forms;
    }

    private static XmlName name(String namespace, String usualNamespace, String local, Property java) {
        return new XmlName(
                namespace.equals(DEFAULT) ? usualNamespace : namespace,
                local.equals(DEFAULT) ? java.name() : local,
                false);
    }

    private static String typeNamespace(Class<?> owner) {
        XmlType type = owner.getAnnotation(XmlType.class);
        boolean own = type != null
                && !type.namespace().equals(DEFAULT)
                && !type.name().isEmpty();
        return own ? Objects.requireNonNull(type).namespace() : XmlClass.packageNamespace(owner);
    }
}
