package io.parley.engine.validation;

import io.parley.Body;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.internal.XmlLimits;
import java.util.Locale;
import java.util.Set;
import javax.xml.namespace.QName;
import javax.xml.validation.Schema;
import javax.xml.validation.ValidatorHandler;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** One state of a schema collection, ready to validate bodies on any thread. */
final class CompiledSchemas {
    private final SchemaCollection source;
    private final Set<QName> elements;
    private final ParserPool<ValidatorHandler> validators;

    CompiledSchemas(SchemaCollection source, Schema schema, Set<QName> elements) {
        this.source = source;
        this.elements = elements;
        this.validators = new ParserPool<>(() -> newValidator(schema));
    }

    SchemaCollection source() {
        return source;
    }

    void validate(Body body) throws BadXml {
        ParserPool.Loan<ValidatorHandler> loan = validators.borrow();
        long characters = FragmentParser.parse(body, new EachRoot(loan.parser()));
        loan.parser().setDocumentLocator(null);
        validators.giveBack(loan, characters);
    }

    private static ValidatorHandler newValidator(Schema schema) {
        try {
            ValidatorHandler validator = schema.newValidatorHandler();
            validator.setProperty(XmlLimits.LANGUAGE, Locale.ROOT);
            return validator;
        } catch (SAXException e) {
            throw new IllegalStateException("The JDK's XML validator could not be set up", e);
        }
    }

    /** Validates each top-level element as a document of its own. */
    private final class EachRoot extends DefaultHandler2 {
        private final ValidatorHandler validator;
        private Locator locator = new LocatorImpl();
        private boolean inDocument;
        private int depth;
        private long valueLength;

        EachRoot(ValidatorHandler validator) {
            this.validator = validator;
        }

        @Override
        public void setDocumentLocator(Locator parserPosition) {
            locator = parserPosition;
        }

        @Override
        public void startPrefixMapping(String prefix, String uri) throws SAXException {
            enterDocument();
            validator.startPrefixMapping(prefix, uri);
        }

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
            // The validator alone would let any element through that names its own xsi:type.
            if (depth++ == 0 && !elements.contains(new QName(uri, localName))) {
                throw new SAXException("XML schema collection '" + source.name() + "' declares no element '"
                        + new QName(uri, localName) + "'.");
            }
            enterDocument();
            valueLength = 0;
            validator.startElement(uri, localName, name, attributes);
        }

        @Override
        public void endElement(String uri, String localName, String name) throws SAXException {
            valueLength = 0;
            validator.endElement(uri, localName, name);
            if (--depth == 0) {
                validator.endDocument();
                inDocument = false;
            }
        }

        @Override
        public void characters(char[] characters, int start, int length) throws SAXException {
            valueLength += length;
            if (valueLength > WrappedText.MAX_TOKEN_LENGTH) {
                throw new SAXException("A value is over " + WrappedText.MAX_TOKEN_LENGTH
                        + " characters long, too long to check against a schema; use WELL_FORMED_XML.");
            }
            validator.characters(characters, start, length);
        }

        private void enterDocument() throws SAXException {
            if (!inDocument) {
                validator.setDocumentLocator(locator);
                validator.startDocument();
                inDocument = true;
            }
        }
    }
}
