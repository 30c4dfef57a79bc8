package io.parley.internal.binding;

import io.parley.internal.ExactText;
import io.parley.internal.XmlLimits;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Attr;
import org.w3c.dom.DOMImplementation;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NamedNodeMap;
import org.w3c.dom.Node;
import org.w3c.dom.Text;
import org.w3c.dom.ls.DOMImplementationLS;
import org.w3c.dom.ls.LSException;
import org.w3c.dom.ls.LSSerializer;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** Parses, prints and looks into trees of XML. */
final class XmlTree {
    static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

    private static final DocumentBuilderFactory PARSERS = parsers();
    private static final DOMImplementation DOM = newParser().getDOMImplementation();

    private XmlTree() {}

    static Element parse(Reader text) throws IOException {
        try {
            return newParser().parse(new InputSource(text)).getDocumentElement();
        } catch (SAXException e) {
            String reason = String.valueOf(e.getMessage());
            throw new MisfitException(
                    "it",
                    reason.contains("DOCTYPE") ? "has a DTD, which is not allowed." : "cannot be parsed: " + reason,
                    e);
        }
    }

    static Document newDocument() {
        return DOM.createDocument(null, null, null);
    }

    static String print(Element root) {
        checkCharacters(root);
        LSSerializer printer = ((DOMImplementationLS) DOM).createLSSerializer();
        printer.getDomConfig().setParameter("xml-declaration", false);
        printer.setNewLine("\n");
        try {
            return printer.writeToString(root);
        } catch (LSException e) {
            throw new MisfitException("it", "cannot be printed: " + e.getMessage(), e);
        }
    }

    static List<Element> children(Node parent) {
        var children = new ArrayList<Element>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Element element) {
                children.add(element);
            }
        }
        return children;
    }

    static List<Attr> attributes(Element element) {
        if (!element.hasAttributes()) {
            return List.of();
        }
        NamedNodeMap all = element.getAttributes();
        var attributes = new ArrayList<Attr>();
        for (int i = 0; i < all.getLength(); i++) {
            attributes.add((Attr) all.item(i));
        }
        return attributes;
    }

    /** The text of an element, without that of its children. */
    static String ownText(Element element) {
        var text = new StringBuilder();
        for (Node child = element.getFirstChild(); child != null; child = child.getNextSibling()) {
            if (child instanceof Text piece) {
                text.append(piece.getData());
            }
        }
        return text.toString();
    }

    static boolean isNil(Element element) {
        String nil = element.getAttributeNS(XSI, "nil").trim();
        return nil.equals("true") || nil.equals("1");
    }

    /** Such as order/line/@sku. */
    static String path(Node node) {
        if (node instanceof Attr attribute) {
            return path(attribute.getOwnerElement()) + "/@" + node.getNodeName();
        }
        return (node.getParentNode() instanceof Element parent ? path(parent) + "/" : "") + node.getNodeName();
    }

    private static void checkCharacters(Element element) {
        checkCharacters(element, ownText(element));
        attributes(element).forEach(attribute -> checkCharacters(attribute, attribute.getValue()));
        children(element).forEach(XmlTree::checkCharacters);
    }

    private static void checkCharacters(Node node, String text) {
        ExactText.IN_XML.fault(text).ifPresent(fault -> {
            throw new MisfitException(path(node), fault);
        });
    }

    private static DocumentBuilder newParser() {
        try {
            DocumentBuilder parser;
            synchronized (PARSERS) {
                parser = PARSERS.newDocumentBuilder();
            }
            parser.setErrorHandler(new DefaultHandler());
            return parser;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The JDK's XML parser could not be set up", e);
        }
    }

    private static DocumentBuilderFactory parsers() {
        DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
        factory.setCoalescing(true);
        factory.setIgnoringComments(true);
        factory.setAttribute("http://apache.org/xml/features/disallow-doctype-decl", true);
        factory.setAttribute("http://apache.org/xml/features/dom/defer-node-expansion", false);
        XmlLimits.properties().forEach(factory::setAttribute);
        return factory;
    }
}
