package io.parley.engine.validation;

import io.parley.Body;
import io.parley.BrokerException;
import io.parley.internal.XmlLimits;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Streams any number of top-level elements, without a DTD, to a handler. It never fetches anything. */
final class FragmentParser {
    private static final DefaultHandler2 NOBODY = new DefaultHandler2();
    private static final ParserPool<XMLReader> PARSERS = new ParserPool<>(FragmentParser::newParser);
    private static final String NOT_TEXT = "The bytes from about here on are not text in the body's encoding.";

    private FragmentParser() {}

    /** Returns the number of characters read. */
    static long parse(Body body, DefaultHandler2 handler) throws BadXml {
        try (Reader text = body.asReader()) {
            return parse(text, handler);
        } catch (BrokerException e) {
            if (e.getCause() instanceof CharacterCodingException) {
                throw new BadXml(1, 1, NOT_TEXT, e);
            }
            throw e;
        } catch (IOException e) {
            throw new BrokerException(body + " could not be read: " + e.getMessage(), e);
        }
    }

    private static long parse(Reader source, DefaultHandler2 handler) throws BadXml, IOException {
        var text = new WrappedText(source);
        var events = new FragmentEvents(text, handler);
        ParserPool.Loan<XMLReader> loan = PARSERS.borrow();
        try {
            reportTo(events, loan.parser());
            loan.parser().parse(new InputSource(text));
            reportTo(NOBODY, loan.parser());
        } catch (SAXException e) {
            throw events.refusal(reason(e), e);
        } catch (CharacterCodingException e) {
            throw events.refusal(NOT_TEXT, e);
        } catch (WrappedText.TokenTooLong e) {
            throw events.refusal("A tag or comment is over " + WrappedText.MAX_TOKEN_LENGTH + " characters long.", e);
        }
        PARSERS.giveBack(loan, text.charactersRead());
        return text.charactersRead();
    }

    private static String reason(SAXException e) {
        String reason = String.valueOf(e.getMessage());
        // This is how the JDK reports a DOCTYPE inside an element, which is where the wrapping puts it.
        if (reason.contains("Scanner State") || reason.contains("DOCTYPE")) {
            return "A DTD is not allowed; remove the DOCTYPE.";
        }
        return reason.contains(WrappedText.ROOT) ? "An end-tag has no start-tag." : reason;
    }

    private static void reportTo(DefaultHandler2 handler, XMLReader parser) throws SAXException {
        parser.setContentHandler(handler);
        parser.setProperty("http://xml.org/sax/properties/lexical-handler", handler);
    }

    private static XMLReader newParser() {
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
            factory.setNamespaceAware(true);
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            XMLReader parser = factory.newSAXParser().getXMLReader();
            parser.setErrorHandler(NOBODY);
            parser.setProperty("jdk.xml.cdataChunkSize", "8192");
            for (var property : XmlLimits.properties().entrySet()) {
                parser.setProperty(property.getKey(), property.getValue());
            }
            // FragmentEvents counts the depth, without the element that is put around the body.
            parser.setProperty("jdk.xml.maxElementDepth", "0");
            return parser;
        } catch (ParserConfigurationException | SAXException e) {
            throw new IllegalStateException("The JDK's XML parser could not be set up", e);
        }
    }
}
