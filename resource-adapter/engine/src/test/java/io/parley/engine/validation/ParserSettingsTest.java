package io.parley.engine.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.engine.model.definition.SchemaCollection;
import io.parley.engine.testing.Fork;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The limits of XML are Parley's own, whatever those of the JDK and of the JVM's options are. */
class ParserSettingsTest {
    private static final int ESCAPES = 150_000;
    private static final String SCHEMA = """
            <schema xmlns="http://www.w3.org/2001/XMLSchema">
              <annotation><documentation>NOTE</documentation></annotation>
              <element name="letter"><complexType>
                <sequence maxOccurs="10"><element name="text" type="string"/><any minOccurs="0" namespace="urn:x"/></sequence>
                <anyAttribute processContents="skip"/>
              </complexType></element>
            </schema>""".replace("NOTE", "&amp;".repeat(ESCAPES));

    public record Letter(String text) {}

    @Test
    void withTheLimitsOfThisJdk() throws Exception {
        main(new String[0]);
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "0"})
    void withOtherLimitsAndAnotherLanguageForTheJvm(String limit, @TempDir Path folder) throws Exception {
        String options = List.of(
                        "totalEntitySizeLimit",
                        "maxGeneralEntitySizeLimit",
                        "entityExpansionLimit",
                        "entityReplacementLimit",
                        "elementAttributeLimit",
                        "maxElementDepth",
                        "maxOccurLimit",
                        "maxXMLNameLimit")
                .stream()
                .map(name -> " -Djdk.xml." + name + "=" + limit)
                .collect(Collectors.joining("", "-XX:TieredStopAtLevel=1 -Duser.language=de", ""));

        Fork.run(folder, 0, options, ParserSettingsTest.class);
    }

    public static void main(String[] arguments) throws Exception {
        CompiledSchemas schemas = SchemaCollections.compile(new SchemaCollection("Letters", List.of(SCHEMA)));
        Body escaped = letter(attributes(10_000), "<text>" + "&amp;".repeat(ESCAPES) + "</text>");
        schemas.validate(escaped);
        assertThat(escaped.asXml(Letter.class).text()).isEqualTo("&".repeat(ESCAPES));
        assertThat(XmlFragments.parse(escaped).getTextContent()).hasSize(ESCAPES);
        assertThatThrownBy(() -> schemas.validate(letter("", "<other/>"))).hasMessageContaining("Invalid content");

        assertTakenUpTo(letter("", nested(127)), letter("", nested(128)), "128");
        assertTakenUpTo(letter(attributes(10_000), ""), letter(attributes(10_001), ""), "10.?000");
        assertTakenUpTo(letter("", "<" + "a".repeat(1000) + "/>"), letter("", "<" + "a".repeat(1001) + "/>"), "1.?000");
        assertThatThrownBy(() -> XmlFragments.parse(Body.xml("<!DOCTYPE a []><a/>")))
                .hasMessageContaining("A DTD is not allowed");
    }

    private static void assertTakenUpTo(Body most, Body more, String limit) {
        assertThat(most.asXml(Letter.class)).isEqualTo(new Letter(null));
        assertThat(XmlFragments.parse(most).getFirstChild().getNodeName()).isEqualTo("letter");
        assertThatThrownBy(() -> more.asXml(Letter.class)).hasMessageFindingMatch(limit);
        assertThatThrownBy(() -> XmlFragments.parse(more)).hasMessageFindingMatch(limit);
    }

    private static Body letter(String attributes, String content) {
        return Body.xml("<letter" + attributes + ">" + content + "</letter>");
    }

    private static String attributes(int count) {
        return IntStream.range(0, count).mapToObj(i -> " a" + i + "=''").collect(Collectors.joining());
    }

    private static String nested(int depth) {
        return "<a>".repeat(depth) + "</a>".repeat(depth);
    }
}
