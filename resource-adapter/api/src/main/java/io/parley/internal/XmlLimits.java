package io.parley.internal;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The settings of every XML parser. The JDK's own limits vary by version, and can be changed for a whole JVM. */
public final class XmlLimits {
    /** As in SQL Server. */
    public static final int MAX_DEPTH = 128;

    /** The property that sets the language of a parser's or validator's messages. */
    public static final String LANGUAGE = "http://apache.org/xml/properties/locale";

    private static final String NONE = "0";

    private XmlLimits() {}

    /** The properties for one of the JDK's parsers, which must also be told to refuse a DTD. */
    public static Map<String, Object> properties() {
        Map<String, Object> properties = new HashMap<>();
        properties.put(LANGUAGE, Locale.ROOT);
        properties.put("jdk.xml.maxElementDepth", String.valueOf(MAX_DEPTH));
        properties.put("jdk.xml.elementAttributeLimit", "10000");
        properties.put("jdk.xml.maxXMLNameLimit", "1000");
        properties.put("jdk.xml.maxOccurLimit", "5000");
        // These count escapes such as &amp;. Without a DTD there are no other entities, and nothing can expand.
        properties.put("jdk.xml.totalEntitySizeLimit", NONE);
        properties.put("jdk.xml.maxGeneralEntitySizeLimit", NONE);
        properties.put("jdk.xml.entityExpansionLimit", NONE);
        properties.put("jdk.xml.entityReplacementLimit", NONE);
        return properties;
    }
}
