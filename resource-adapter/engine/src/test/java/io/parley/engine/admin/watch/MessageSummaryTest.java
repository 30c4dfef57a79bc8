package io.parley.engine.admin.watch;

import static io.parley.engine.admin.watch.MessageSummary.readable;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import org.junit.jupiter.api.Test;

class MessageSummaryTest {
    @Test
    void aBodyIsReadByItsMarkElseItsCharsetElseAsUtf8() {
        assertThat(readable(Body.bytes("é".getBytes(UTF_16)).withCharset(UTF_8)))
                .isEqualTo("é");
        assertThat(readable(Body.bytes("é".getBytes(UTF_16LE)).withCharset(UTF_16LE)))
                .isEqualTo("é");
        assertThat(readable(Body.bytes("é".getBytes(UTF_8)))).isEqualTo("é");
    }

    @Test
    void noEncodingIsGuessed() {
        assertThat(readable(Body.bytes("Hi".getBytes(UTF_16LE)))).isEqualTo("0x48006900");
    }

    @Test
    void aLongBodyIsCutBetweenCharacters() {
        String start = "x".repeat(65_535);

        assertThat(readable(Body.text(start + "\uD83D\uDE00 and more"))).isEqualTo(start);
    }
}
