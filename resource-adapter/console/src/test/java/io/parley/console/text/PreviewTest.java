package io.parley.console.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.engine.admin.browse.BodyText;
import java.nio.charset.StandardCharsets;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PreviewTest {
    @Test
    void xmlIsIndentedAndItsTextIsLeftAlone() {
        assertThat(
                        shown(
                                "<?xml version=\"1.0\"?> <a b=\"x>y\"><!-- <c> --><d/><e></e><f>one <i>two</i> </f><g><![CDATA[<h>]]></g></a><z/>"))
                .isEqualTo("""
                        <?xml version="1.0"?>
                        <a b="x>y">
                          <!-- <c> -->
                          <d/>
                          <e></e>
                          <f>one <i>two</i>
                          </f>
                          <g><![CDATA[<h>]]></g>
                        </a>
                        <z/>""");
    }

    @Test
    void jsonKeepsItsNumbersAndStringsAsTheyWereSent() {
        assertThat(shown("{\"a\" : [ ],\"b\":\"x,\\\"{\",\"c\":1.10e2}")).isEqualTo("""
                {
                  "a": [ ],
                  "b": "x,\\"{",
                  "c": 1.10e2
                }""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<a><b",
                "<a b=\"c",
                "</a></b>",
                "<!DOCTYPE a [<!ENTITY b SYSTEM \"c\">]><a>&b;</a>",
                "{\"a\\",
                "[}}]x y",
                "<!--"
            })
    void nothingIsLostOfABodyThatIsNotWellFormed(String body) {
        assertThat(text(Preview.of(Body.text(body), Preview.Form.JSON))).isEqualToIgnoringWhitespace(body);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "<a>", "[\"\\\"", "<a b='c' ", "<!--", "{ "})
    void onlyTheStartOfALongBodyIsLaidOut(String piece) {
        Preview preview = Preview.of(Body.text(piece.repeat(200_000)), Preview.Form.JSON);

        assertThat(preview.cut()).isTrue();
        assertThat(text(preview).replaceAll("\\s", "").length()).isBetween(20_000, 65_536);
    }

    @Test
    void bytesThatAreNoTextAreOfferedOnlyAsHex() {
        Preview preview = Preview.of(Body.bytes(new byte[] {(byte) 0xC3, 0x28, 'a', 8}), Preview.Form.TEXT);

        assertThat(preview.offered()).containsExactly(Preview.Form.HEX);
        assertThat(text(preview)).matches("00000000  c3 28 61 08 +\\.\\(a\\.\n");
        assertThat(BodyText.line(Body.bytes(new byte[] {1, 2, 3}))).isEqualTo("0x010203");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[INFO] 12:30, paid", "[1] first, second", "[1, 2] [3]", "{name}: hello", "<3 <b> <c>", "["})
    void textThatOnlyStartsLikeJsonOrXmlIsShownAsItIs(String body) {
        assertThat(Preview.of(Body.text(body), null).form()).isEqualTo(Preview.Form.TEXT);
        assertThat(shown(body)).isEqualTo(body);
    }

    @ParameterizedTest
    @ValueSource(strings = {"true, ", "\"some words\",", "{\"a\":-1.5e3},", "\"\\u00e9\","})
    void longJsonIsJsonWhereverItIsCut(String item) {
        for (int blanks = 0; blanks < item.length(); blanks++) {
            Body body = Body.text("[" + " ".repeat(blanks) + item.repeat(20_000) + "0]");
            assertThat(Preview.of(body, null).form()).isEqualTo(Preview.Form.JSON);
        }
    }

    @Test
    void latin1IsTextAndSaidToBeAGuess() {
        Body body = Body.bytes("Müller paid 5 €".getBytes(BodyText.LATIN_1));

        assertThat(text(Preview.of(body, null))).isEqualTo("Müller paid 5 €");
        assertThat(Preview.of(body, null).latin1()).isTrue();
        assertThat(Preview.of(Body.text("Müller"), null).latin1()).isFalse();
        assertThat(Preview.of(body.withCharset(StandardCharsets.UTF_8), null).form())
                .isEqualTo(Preview.Form.HEX);
    }

    @Test
    void fixHasALineForEachField() {
        Body body = Body.bytes("8=FIX.4.4\u000135=D\u000158=Zürich\u0001".getBytes(StandardCharsets.ISO_8859_1));

        assertThat(text(Preview.of(body, null))).isEqualTo("8=FIX.4.4\n35=D\n58=Zürich\n");
        assertThat(BodyText.line(body)).isEqualTo("8=FIX.4.4␁35=D␁58=Zürich␁");
    }

    private static String shown(String body) {
        return text(Preview.of(Body.text(body), null));
    }

    private static String text(Preview preview) {
        return preview.tokens().stream().map(Token::text).collect(Collectors.joining());
    }
}
