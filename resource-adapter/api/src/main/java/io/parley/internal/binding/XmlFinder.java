package io.parley.internal.binding;

import static io.parley.internal.binding.XmlTree.path;

import io.parley.internal.binding.XmlProperty.Form;
import java.util.List;
import java.util.Objects;
import javax.xml.XMLConstants;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Attr;
import org.w3c.dom.Element;
import org.w3c.dom.Node;

/** Finds the nodes of a property. It passes over unknown ones, unless they were plainly meant for the class. */
final class XmlFinder {
    private static final List<String> OF_XML_ITSELF =
            List.of(XmlTree.XSI, XMLConstants.XML_NS_URI, XMLConstants.XMLNS_ATTRIBUTE_NS_URI);

    private XmlFinder() {}

    static List<Element> elements(Element parent, List<Form> forms) {
        return named(XmlTree.children(parent), forms);
    }

    static List<Attr> attributes(Element owner, List<Form> forms) {
        return named(XmlTree.attributes(owner), forms);
    }

    static <N extends Node> @Nullable N atMostOne(List<N> nodes) {
        if (nodes.size() > 1) {
            throw new MisfitException(path(nodes.get(1)), "is there twice.");
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    /** Refuses text that the class has no place for, and the elements of its fields that cannot be set. */
    static void refuseStrays(Element element, XmlClass shape) {
        if (!shape.takesText()) {
            refuseText(element);
        }
        for (Property field : shape.state().unwritten()) {
            for (Element child : XmlTree.children(element)) {
                if (child.getLocalName().equals(field.name()) && !shape.takes(child)) {
                    throw MisfitException.unsettable(path(child));
                }
            }
        }
    }

    static void refuseText(Element element) {
        String text = XmlTree.ownText(element).trim();
        if (!text.isEmpty()) {
            throw MisfitException.value(path(element), text, "made of elements");
        }
    }

    private static <N extends Node> List<N> named(List<N> nodes, List<Form> forms) {
        List<N> namesakes = nodes.stream()
                .filter(node -> forms.stream().anyMatch(form -> form.name().matchesLocally(node)))
                .toList();
        List<N> found = namesakes.stream()
                .filter(node -> forms.stream().anyMatch(form -> form.name().matches(node)))
                .toList();
        for (N node : found.isEmpty() ? namesakes : List.<N>of()) {
            String namespace = Objects.requireNonNullElse(node.getNamespaceURI(), "");
            if (!OF_XML_ITSELF.contains(namespace)) {
                throw new MisfitException(
                        path(node),
                        "is in the namespace '" + namespace + "', and not in '"
                                + forms.get(0).name().namespace() + "'.");
            }
        }
        return found;
    }
}
