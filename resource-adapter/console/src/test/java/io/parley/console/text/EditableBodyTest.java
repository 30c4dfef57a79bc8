package io.parley.console.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EditableBodyTest {
    @ParameterizedTest
    @CsvSource({"UTF-8,false", "UTF-8,true", "UTF-16LE,false", "UTF-16LE,true", "UTF-16BE,true"})
    void onlyWhatIsEditedChanges(Charset encoding, boolean marked) {
        String mark = marked ? "\uFEFF" : "";
        EditableBody body = EditableBody.of(Body.bytes((mark + "<crêpe>\r\n1\r\n").getBytes(encoding)))
                .orElseThrow();

        assertThat(body.text()).isEqualTo("<crêpe>\n1\n");
        assertThat(body.changedTo("<crêpe>\n2\n").asBytes()).isEqualTo((mark + "<crêpe>\r\n2\r\n").getBytes(encoding));
    }

    @Test
    void aCharacterThatTheEncodingLacksIsRefused() {
        EditableBody body = EditableBody.of(Body.bytes("é".getBytes(ISO_8859_1)).withCharset(ISO_8859_1))
                .orElseThrow();

        assertThat(body.changedTo("è").asText()).isEqualTo("è");
        assertThatThrownBy(() -> body.changedTo("€")).hasMessageContaining("ISO-8859-1");
    }

    @Test
    void whatAFormWouldChangeCannotBeEdited() {
        assertThat(EditableBody.of(Body.text("a\r\nb\nc"))).isEmpty();
        assertThat(EditableBody.of(Body.text("a\0b"))).isEmpty();
        assertThat(EditableBody.of(Body.bytes(new byte[] {'a', 'b', (byte) 0xFF})))
                .isEmpty();
        assertThat(EditableBody.of(Body.text("x".repeat(300_000)))).isEmpty();
        assertThat(EditableBody.of(Body.bytes("no mark, and no XML".getBytes(UTF_16LE))))
                .isEmpty();
    }
}
