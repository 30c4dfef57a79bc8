package io.parley;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Named.named;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import jakarta.json.bind.annotation.JsonbTransient;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlSeeAlso;
import jakarta.xml.bind.annotation.XmlTransient;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DroppedStateTest {
    public static class Plain {
        private String item = "teapot";
    }

    public static class Partly {
        public String account = "a";
        private long cents;

        static Partly of(long cents) {
            var partly = new Partly();
            partly.cents = cents;
            return partly;
        }
    }

    public static class Preset {
        public String currency = "EUR";

        static Preset cleared() {
            var preset = new Preset();
            preset.currency = null;
            return preset;
        }
    }

    public record Holder(List<Partly> parts) {}

    public record Draft(StringBuilder text) {}

    public record Note(String text) {}

    public record Anything(Object value) {}

    public record Chain(List<Chain> next) {}

    public static class Immutable {
        private final long cents;

        public Immutable(long cents) {
            this.cents = cents;
        }

        public long getCents() {
            return cents;
        }
    }

    @XmlSeeAlso(Transfer.class)
    public static class Payment {
        public long cents = 5;
    }

    public static class Transfer extends Payment {
        public String iban = "DE02";
    }

    public static class Refund extends Payment {
        public String reason = "broken";
    }

    public static class Ledger {
        public Payment payment;
        public Optional<String> remark;

        @XmlElement
        public List<String> tags;

        static Ledger of(Payment payment, Optional<String> remark, List<String> tags) {
            var ledger = new Ledger();
            ledger.payment = payment;
            ledger.remark = remark;
            ledger.tags = tags;
            return ledger;
        }
    }

    public static class Careful {
        private final Object lock = new Object();
        private transient String cache = "a";
        private long cents;
        private boolean isPaid;

        @XmlTransient
        @JsonbTransient
        private String secret;

        public BigDecimal getAmount() {
            return BigDecimal.valueOf(cents, 2);
        }

        public void setAmount(BigDecimal amount) {
            cents = amount.movePointRight(2).longValueExact();
        }

        public boolean isPaid() {
            return isPaid;
        }

        public void setPaid(boolean paid) {
            isPaid = paid;
        }
    }

    static Stream<Arguments> droppedByBoth() {
        var loop = new Chain(new ArrayList<>());
        loop.next().add(loop);
        return Stream.of(
                arguments(new Plain(), "Plain.item would be dropped"),
                arguments(Partly.of(5), "Partly.cents would be dropped"),
                arguments(new Holder(List.of(Partly.of(5))), "Partly.cents would be dropped"),
                arguments(Preset.cleared(), "Preset.currency is empty or holds null"),
                arguments(new Draft(new StringBuilder("a")), "StringBuilder"),
                arguments(new Anything(new Plain()), "Plain"),
                arguments(named("a loop", loop), "128"));
    }

    static Stream<Arguments> droppedByXml() {
        return Stream.of(
                arguments(new Immutable(5), "Immutable.cents would be dropped"),
                arguments(Ledger.of(new Refund(), null, null), "Refund would be written as its superclass"),
                arguments(Ledger.of(null, Optional.of("a"), null), "java.util.Optional"),
                arguments(Ledger.of(null, null, Arrays.asList("a", null)), "Ledger.tags is empty or holds null"),
                arguments(List.of(new Note("a")), "put it in a record"),
                arguments(Map.of("a", 1), "put it in a record"),
                arguments(new Note("a\u0001"), "note/text has U+0001"),
                arguments(new Note("a\uD83D"), "note/text has U+D83D"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource({"droppedByBoth", "droppedByXml"})
    void xmlRefusesWhatItWouldDrop(Object value, String reason) {
        assertThatThrownBy(() -> Body.xml(value))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("droppedByBoth")
    void jsonRefusesWhatItWouldDrop(Object value, String reason) {
        assertThatThrownBy(() -> Body.json(value))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining(reason);
    }

    @Test
    void fieldsMayFollowFromOthersOrBeLeftOutOnPurpose() {
        var careful = new Careful();
        careful.setAmount(new BigDecimal("12.50"));
        careful.setPaid(true);
        careful.cache = "b";
        careful.secret = "c";

        assertThat(Body.xml(careful).asText()).isEqualTo("<careful><amount>12.50</amount><paid>true</paid></careful>");
        assertThat(Body.json(careful).asText()).isEqualTo("{\"amount\":12.50,\"paid\":true}");
    }

    @Test
    void aClassThatIsOnlySentNeedsOnlyGettersForJson() {
        assertThat(Body.json(new Immutable(5)).asText()).isEqualTo("{\"cents\":5}");
    }

    @Test
    void aKnownSubclassKeepsItsFields() {
        Ledger read = Body.xml(Ledger.of(new Transfer(), null, null)).asXml(Ledger.class);

        assertThat(read.payment)
                .isInstanceOfSatisfying(
                        Transfer.class, it -> assertThat(it.iban).isEqualTo("DE02"));
    }
}
