package io.parley.engine.validation;

import io.parley.internal.XmlLimits;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;
import org.xml.sax.helpers.LocatorImpl;

/** Passes a parser's events on without the wrapping element, and refuses what would exhaust memory or the stack. */
final class FragmentEvents extends DefaultHandler2 {
    // The parser keeps every distinct name. They are counted only in long texts, where they can add up.
    private static final int MAX_NAME_CHARACTERS = 2_000_000;
    private static final int SHORT_TEXT = 100_000;

    private final WrappedText text;
    private final DefaultHandler2 next;
    private final Set<String> names = new HashSet<>();
    private long nameCharacters;
    private Locator locator = new LocatorImpl();
    private int depth = -1;

    FragmentEvents(WrappedText text, DefaultHandler2 next) {
        this.text = text;
        this.next = next;
    }

    /** A refusal at the parser's position. */
    BadXml refusal(String reason, @Nullable Throwable cause) {
        int line = cause instanceof SAXParseException at ? at.getLineNumber() : locator.getLineNumber();
        int column = cause instanceof SAXParseException at ? at.getColumnNumber() : locator.getColumnNumber();
        return new BadXml(line, text.sourceColumn(line, column), reason, cause);
    }

    @Override
    public void setDocumentLocator(Locator parserPosition) {
        locator = parserPosition;
        next.setDocumentLocator(parserPosition);
    }

    @Override
    public void startPrefixMapping(String prefix, String uri) throws SAXException {
        count(prefix);
        count(uri);
        next.startPrefixMapping(prefix, uri);
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        text.tokenEnded();
        if (++depth > XmlLimits.MAX_DEPTH) {
            throw new SAXException("Elements are nested more than " + XmlLimits.MAX_DEPTH + " deep.");
        }
        count(name);
        for (int i = 0; i < attributes.getLength(); i++) {
            count(attributes.getQName(i));
        }
        if (depth > 0) {
            next.startElement(uri, localName, name, attributes);
        }
    }

    @Override
    public void endElement(String uri, String localName, String name) throws SAXException {
        text.tokenEnded();
        if (depth-- > 0) {
            next.endElement(uri, localName, name);
        }
    }

    @Override
    public void characters(char[] characters, int start, int length) throws SAXException {
        text.tokenEnded();
        if (depth > 0) {
            next.characters(characters, start, length);
            return;
        }
        for (int i = start; i < start + length; i++) {
            if (characters[i] > ' ') {
                throw new SAXException("There is text outside any element.");
            }
        }
    }

    @Override
    public void processingInstruction(String target, String data) throws SAXException {
        text.tokenEnded();
        count(target);
        next.processingInstruction(target, data);
    }

    @Override
    public void comment(char[] characters, int start, int length) throws SAXException {
        text.tokenEnded();
        next.comment(characters, start, length);
    }

    private void count(String name) throws SAXException {
        if (text.charactersRead() > SHORT_TEXT && names.add(name)) {
            nameCharacters += name.length();
            if (nameCharacters > MAX_NAME_CHARACTERS) {
                throw new SAXException("The distinct names add up to over " + MAX_NAME_CHARACTERS + " characters.");
            }
        }
    }
}
