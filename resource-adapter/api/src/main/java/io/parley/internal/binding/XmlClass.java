package io.parley.internal.binding;

import jakarta.xml.bind.JAXBElement;
import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlElementDecl;
import jakarta.xml.bind.annotation.XmlMixed;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlSchema;
import jakarta.xml.bind.annotation.XmlTransient;
import jakarta.xml.bind.annotation.XmlType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** What XML Binding reads and writes of a class, by the rules of its specification. Of a record it is all. */
final class XmlClass {
    static final String DEFAULT = "##default";

    private static final PerClass<XmlClass> ALL = new PerClass<>(XmlClass::new);

    private final Class<?> type;
    private final List<XmlProperty> properties = new ArrayList<>();
    private final List<XmlName> rootNames = new ArrayList<>();
    private final DroppedStateCheck state;

    private XmlClass(Class<?> type) {
        this.type = type;
        List<Property> all = Property.of(type);
        for (Property property : all) {
            Property bound = type.isRecord() ? component(property) : bound(property);
            if (bound != null) {
                properties.add(XmlProperty.of(
                        bound, owner((Member) bound.members().findFirst().orElseThrow())));
            }
        }
        state = new DroppedStateCheck(
                type,
                properties.stream().map(XmlProperty::java).toList(),
                field -> access(field) == XmlAccessType.NONE
                        || all.stream().anyMatch(each -> field.equals(each.field()) && each.has(XmlTransient.class)));
        rootNames.add(ownName());
        rootNames.addAll(declaredNames());
    }

    static XmlClass of(Class<?> type) {
        return ALL.get(type);
    }

    static String packageNamespace(Class<?> type) {
        XmlSchema schema = Reflection.setting(type, XmlSchema.class);
        return schema == null ? "" : schema.namespace();
    }

    List<XmlProperty> properties() {
        return properties;
    }

    /** The names that it may have as a root element, its own first. */
    List<XmlName> rootNames() {
        return rootNames;
    }

    DroppedStateCheck state() {
        return state;
    }

    /** Whether some property may take this child element. */
    boolean takes(Element child) {
        return properties.stream()
                .anyMatch(each -> each.kind() == XmlProperty.Kind.OTHER
                        || each.elementsIn((Element) child.getParentNode()).contains(child));
    }

    /** Whether an xsi:type of this local name means the class or one of its superclasses. */
    boolean hasTypeName(String local) {
        return Reflection.lineage(type).stream().anyMatch(each -> {
            XmlType given = each.getAnnotation(XmlType.class);
            return (given == null || given.name().equals(DEFAULT))
                    ? new XmlName("", each.getSimpleName(), true).matchesLocally(local)
                    : given.name().equals(local);
        });
    }

    boolean takesText() {
        return properties.stream()
                .anyMatch(each ->
                        each.kind() == XmlProperty.Kind.TEXT || each.java().has(XmlMixed.class));
    }

    /** Whether its one property is its text, so that it can stand where a simple value does. */
    boolean isOnlyText() {
        return properties.size() == 1 && properties.get(0).kind() == XmlProperty.Kind.TEXT;
    }

    private static @Nullable Property component(Property property) {
        return property.has(XmlTransient.class) ? null : property;
    }

    /** The property with only the members through which it is bound, or null. */
    private @Nullable Property bound(Property property) {
        Field field = property.field();
        Method getter = property.getter();
        Method setter = property.setter();
        if (field != null
                && !Modifier.isTransient(field.getModifiers())
                && isBound(XmlAccessType.FIELD, List.of(field))) {
            return property.fieldAlone();
        }
        List<Method> accessors =
                Stream.of(getter, setter).filter(Objects::nonNull).toList();
        boolean complete = accessors.size() == 2 || accessors.stream().anyMatch(XmlClass::isAnnotated);
        return complete && isBound(XmlAccessType.PROPERTY, accessors) ? property : null;
    }

    private <T extends AccessibleObject & Member> boolean isBound(XmlAccessType kind, List<T> members) {
        if (members.stream().anyMatch(member -> member.isAnnotationPresent(XmlTransient.class))) {
            return false;
        }
        XmlAccessType access = access(members.get(0));
        return access == kind
                || members.stream().anyMatch(XmlClass::isAnnotated)
                || (access == XmlAccessType.PUBLIC_MEMBER
                        && members.stream().allMatch(member -> Modifier.isPublic(member.getModifiers())));
    }

    private static boolean isAnnotated(AccessibleObject member) {
        return Arrays.stream(member.getAnnotations())
                .anyMatch(each -> each.annotationType().getName().startsWith("jakarta.xml.bind.annotation."));
    }

    private XmlAccessType access(Member member) {
        XmlAccessorType access = Reflection.setting(owner(member), XmlAccessorType.class);
        return access == null ? XmlAccessType.PUBLIC_MEMBER : access.value();
    }

    /** The members of a class that is marked XmlTransient count as those of its subclass. */
    private Class<?> owner(Member member) {
        return Reflection.lineage(type).stream()
                .filter(each -> member.getDeclaringClass().isAssignableFrom(each))
                .filter(each -> !each.isAnnotationPresent(XmlTransient.class))
                .findFirst()
                .orElse(type);
    }

    private XmlName ownName() {
        String simple = type.getSimpleName();
        String derived = simple.isEmpty() ? "" : Character.toLowerCase(simple.charAt(0)) + simple.substring(1);
        XmlRootElement root = type.getAnnotation(XmlRootElement.class);
        if (root == null) {
            return new XmlName("", derived, true);
        }
        String namespace = root.namespace().equals(DEFAULT) ? packageNamespace(type) : root.namespace();
        return root.name().equals(DEFAULT)
                ? new XmlName(namespace, derived, true)
                : new XmlName(namespace, root.name(), false);
    }

    /** Classes that are generated from a schema have their elements in their package's ObjectFactory. */
    private List<XmlName> declaredNames() {
        Class<?> factory;
        try {
            factory = Class.forName(type.getPackageName() + ".ObjectFactory", false, type.getClassLoader());
        } catch (ClassNotFoundException none) {
            return List.of();
        }
        var names = new ArrayList<XmlName>();
        for (Method method : factory.getMethods()) {
            XmlElementDecl element = method.getAnnotation(XmlElementDecl.class);
            JavaType made = JavaType.of(factory).resolve(method.getGenericReturnType());
            if (element != null && made.argument(JAXBElement.class, 0).raw().isAssignableFrom(type)) {
                String namespace = element.namespace().equals(DEFAULT) ? packageNamespace(type) : element.namespace();
                names.add(new XmlName(namespace, element.name(), false));
            }
        }
        return names;
    }
}
