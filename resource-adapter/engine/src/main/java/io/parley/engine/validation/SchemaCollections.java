package io.parley.engine.validation;

import io.parley.BrokerException;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.internal.XmlLimits;
import javax.xml.XMLConstants;
import javax.xml.validation.SchemaFactory;
import org.xml.sax.SAXException;

/** Compiles XML schema collections. Their schemas see each other and nothing else: no location is ever opened. */
public final class SchemaCollections {
    private SchemaCollections() {}

    /** Throws {@link BrokerException} unless the collection's documents are XML schemas that compile together. */
    public static void check(SchemaCollection collection) {
        compile(collection);
    }

    static CompiledSchemas compile(SchemaCollection collection) {
        String subject = "XML schema collection '" + collection.name() + "'";
        try {
            var sources = new SchemaSources();
            for (String document : collection.documents()) {
                sources.add(document);
            }
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "");
            for (var property : XmlLimits.properties().entrySet()) {
                factory.setProperty(property.getKey(), property.getValue());
            }
            factory.setResourceResolver(sources);
            return new CompiledSchemas(collection, factory.newSchema(sources.roots()), sources.elements());
        } catch (BadXml e) {
            throw new BrokerException(subject + " is not well-formed XML, at its " + e.getMessage(), e);
        } catch (SAXException e) {
            String reason = String.valueOf(e.getMessage());
            String remedy = reason.startsWith("src-resolve")
                    ? " Nothing is fetched, so put each schema that it imports or includes in the collection."
                    : "";
            throw new BrokerException(subject + " is not a valid XML schema: " + reason + remedy, e);
        }
    }
}
