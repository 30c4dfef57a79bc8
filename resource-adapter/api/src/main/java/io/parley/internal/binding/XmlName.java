package io.parley.internal.binding;

import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.namespace.QName;
import org.w3c.dom.Node;

/**
 * The name of an element or attribute.
 *
 * @param derived whether it comes from a name in Java, whose case and punctuation XML Binding changes
 */
record XmlName(String namespace, String local, boolean derived) {
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");

    static XmlName plain(String local) {
        return new XmlName("", local, false);
    }

    boolean matches(Node node) {
        return matchesLocally(node) && namespace.equals(Objects.requireNonNullElse(node.getNamespaceURI(), ""));
    }

    boolean matchesLocally(Node node) {
        return matchesLocally(node.getLocalName());
    }

    boolean matchesLocally(String other) {
        return local.equals(other) || (derived && letters(local).equalsIgnoreCase(letters(other)));
    }

    QName qualified() {
        return new QName(namespace, local);
    }

    private static String letters(String name) {
        return PUNCTUATION.matcher(name).replaceAll("");
    }
}
