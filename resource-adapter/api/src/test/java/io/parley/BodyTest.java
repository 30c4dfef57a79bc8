package io.parley;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyTest {
    @Test
    void bytesAreCopiedInAndOut() {
        byte[] bytes = {1, 2};
        Body body = Body.bytes(bytes);
        bytes[0] = 9;
        body.asBytes()[1] = 9;

        assertThat(body.asBytes()).containsExactly(1, 2);
        assertThat(body.length()).isEqualTo(2);
        assertThat(body.contentType()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "é€\uD83D\uDE00", "a\0", "<?xml version='1.0' encoding='latin1'?>é"})
    void textComesBackAsItWasGiven(String text) {
        assertThat(Body.text(text).asText()).isEqualTo(text);
    }

    @Test
    void halfACharacterIsRefusedRatherThanReplaced() {
        assertThatThrownBy(() -> Body.text("cut \uD83D"))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("surrogate");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void unlabelledXmlIsReadWithOrWithoutAMark(Charset charset) {
        for (String text : new String[] {"<a>é€</a>", "<?xml version='1.0' encoding='utf-16'?><é/>"}) {
            assertThat(Body.bytes(text.getBytes(charset)).asText()).isEqualTo(text);
            assertThat(Body.bytes(("\uFEFF" + text).getBytes(charset)).asText()).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aMarkComesBeforeALabel(Charset charset) {
        Body marked = Body.bytes("\uFEFF一 and 二".getBytes(charset));

        assertThat(marked.asText()).isEqualTo("一 and 二");
        assertThat(marked.withCharset(ISO_8859_1).asText()).isEqualTo("一 and 二");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void utf16ThatNothingSaysToBeSoIsRefused(Charset charset) {
        Body body = Body.bytes("plain".getBytes(charset));

        assertThatThrownBy(body::asText).isInstanceOf(BrokerException.class).hasMessageContaining("withCharset");
        assertThat(body.withCharset(charset).asText()).isEqualTo("plain");
    }

    @Test
    void aLabelOrADeclarationNamesOtherEncodings() {
        String declared = "<?xml version='1.0' encoding='ISO-8859-1'?><é/>";

        assertThat(Body.bytes(declared.getBytes(ISO_8859_1)).asText()).isEqualTo(declared);
        assertThat(Body.bytes("é".getBytes(ISO_8859_1)).withCharset(ISO_8859_1).asText())
                .isEqualTo("é");
        assertThat(Body.bytes("\uFEFF€".getBytes(UTF_16LE))
                        .withCharset(UTF_16LE)
                        .asText())
                .isEqualTo("€");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "UTF-16BE"})
    void wideXmlMayStartWithWhiteSpace(String charset) {
        String xml = "\r\n <order>€</order>";
        assertThat(Body.bytes(xml.getBytes(Charset.forName(charset))).asText()).isEqualTo(xml);
    }

    @Test
    void bytesThatAreNotTextFailTheReadAndCloseTheStream() {
        var closed = new AtomicBoolean();
        Body body = Body.stream(new ByteArrayInputStream("été".getBytes(ISO_8859_1)) {
            @Override
            public void close() {
                closed.set(true);
            }
        });

        assertThatThrownBy(body::asText).isInstanceOf(BrokerException.class).hasMessageContaining("withCharset");
        assertThat(closed).isTrue();
    }

    @Test
    void aStreamIsReadOnceAndAnOpenerAnyNumberOfTimes() {
        Body once = Body.stream(new ByteArrayInputStream(new byte[3]));
        Body often = Body.stream(() -> new ByteArrayInputStream(new byte[3]), 3);

        assertThat(once.length()).isEqualTo(-1);
        assertThat(once.withContentType("image/png").asBytes()).hasSize(3);
        assertThatThrownBy(once::asBytes).hasMessageContaining("read already");
        assertThat(often.asBytes()).isEqualTo(often.asBytes()).hasSize(3);
    }

    @Test
    void wrongArgumentsAreRefused() {
        assertThatThrownBy(() -> Body.bytes(null)).hasMessageContaining("8433");
        assertThatThrownBy(() -> Body.text(null)).hasMessageContaining("8433");
        assertThatThrownBy(() -> Body.xml(null)).hasMessageContaining("8433");
        assertThatThrownBy(() -> Body.json(null)).hasMessageContaining("8433");
        assertThatThrownBy(() -> Body.stream(null)).hasMessageContaining("8433");
        assertThatThrownBy(() -> Body.stream(() -> null, -1)).hasMessageContaining("8430");
        assertThatThrownBy(() -> Body.empty().withContentType("a\r\nb")).isInstanceOf(BrokerException.class);
    }

    @Test
    void itsDescriptionLeavesTheContentOut() {
        assertThat(Body.text("secret")).hasToString("Body[6 bytes, text/plain]");
        assertThat(Body.text("secret").charset()).contains(UTF_8);
    }
}
