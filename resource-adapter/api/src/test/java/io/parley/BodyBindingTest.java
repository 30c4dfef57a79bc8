package io.parley;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.xml.bind.annotation.XmlRootElement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyBindingTest {
    public static class Line {
        public String sku = "<é>";
        public int quantity = 3;
    }

    @XmlRootElement(name = "Named")
    public static class Rooted {}

    public record Payment(String account, long cents) {}

    @Test
    void objectsGoToXmlAndBack() {
        Body body = Body.xml(new Line());

        assertThat(body.asText()).isEqualTo("<line><sku>&lt;é&gt;</sku><quantity>3</quantity></line>");
        assertThat(body.contentType()).contains("application/xml");
        assertThat(Body.xml(new Rooted()).asText()).isEqualTo("<Named/>");
        assertThat(Body.bytes("<line><quantity>7</quantity><new/></line>".getBytes(UTF_16LE))
                        .asXml(Line.class)
                        .quantity)
                .isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<line>",
                "<line><quantity>ten</quantity></line>",
                "<line><quantity>1</quantity></line><line><quantity>2</quantity></line>",
                "<!DOCTYPE line [<!ENTITY e 'x'>]><line><sku>&e;</sku></line>"
            })
    void xmlThatDoesNotFitIsRefusedRatherThanPartlyRead(String xml) {
        assertThatThrownBy(() -> Body.xml(xml).asXml(Line.class))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("Line");
    }

    @Test
    void objectsGoToJsonAndBack() {
        var payment = new Payment("é", 12);

        assertThat(Body.json(payment).asJson(Payment.class)).isEqualTo(payment);
        assertThat(Body.json(payment).contentType()).contains("application/json");
        assertThat(Body.json(Map.of("a", List.of(1))).asText()).isEqualTo("{\"a\":[1]}");
        assertThat(Body.json("[1]").asText()).isEqualTo("[1]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "null", "{\"quantity\":\"ten\"}", "[1]"})
    void jsonThatDoesNotFitIsRefused(String json) {
        assertThatThrownBy(() -> Body.json(json).asJson(Line.class))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("Line");
    }
}
