package io.parley;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbSubtype;
import jakarta.json.bind.annotation.JsonbTypeInfo;
import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlElementWrapper;
import jakarta.xml.bind.annotation.XmlElements;
import jakarta.xml.bind.annotation.XmlRootElement;
import jakarta.xml.bind.annotation.XmlValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RecordBindingTest {
    public enum Size {
        SMALL,
        LARGE
    }

    public record Reservation(String item, int quantity) {}

    public record Order(Reservation first, List<Reservation> more, Set<Size> sizes, Map<String, Reservation> byShop) {}

    public record Primitives(boolean isActive, byte b, short s, long l, float f, double d, char c, Integer boxed) {}

    public record Values(
            BigDecimal price, UUID id, Instant at, LocalDate day, Duration pause, ZoneId zone, Date old, byte[] raw) {}

    public record Containers(List<List<Integer>> rows, List<String> gaps, Optional<String> note, int[] counts) {}

    public record Pair<T>(T left, T right) {}

    public record Generic(Pair<Reservation> pair) {}

    public record Money(long cents) {
        public Money() {
            this(1);
        }

        public Money {
            if (cents < 0) {
                throw new IllegalArgumentException("no debts");
            }
        }

        public Money twice() {
            return new Money(cents * 2);
        }
    }

    private record Hidden(@JsonbProperty("n") String name, List<Money> money, Pair<Long> pair, Optional<Size> size) {}

    @JsonbTypeInfo({@JsonbSubtype(alias = "card", type = Card.class), @JsonbSubtype(alias = "cash", type = Cash.class)})
    public sealed interface Payment {}

    public record Card(String number) implements Payment {}

    record Cash(long cents) implements Payment {}

    public record Bill(
            @XmlElements({@XmlElement(name = "card", type = Card.class), @XmlElement(name = "cash", type = Cash.class)})
            List<Payment> payments) {}

    public static class Bookcase {
        public Reservation top;
        public LocalDate since;
        public Map<String, Reservation> byShop;
        private List<Reservation> rest = new ArrayList<>();

        public List<Reservation> getRest() {
            return rest;
        }

        public void setRest(List<Reservation> rest) {
            this.rest = rest;
        }
    }

    public record Store(Bookcase bookcase, List<Bookcase> spare) {}

    @XmlRootElement(name = "Parcel", namespace = "urn:post")
    public record Parcel(
            @XmlAttribute String code,

            @XmlElementWrapper(name = "weights") @XmlElement(name = "weight")
            List<Weight> parts) {}

    public record Weight(
            @XmlAttribute String unit, @XmlValue int amount) {}

    private static final Reservation TEAPOT = new Reservation("teapot", 2);

    static Stream<Object> values() {
        var bookcase = new Bookcase();
        bookcase.top = TEAPOT;
        bookcase.since = LocalDate.of(2024, 2, 29);
        bookcase.byShop = Map.of("north", TEAPOT);
        bookcase.getRest().addAll(List.of(TEAPOT, new Reservation(null, 0)));
        return Stream.of(
                TEAPOT,
                new Reservation(" <a> & \"b\" ]]> \r\n\t\u0085\u2028 é 🫖 ", -1),
                new Reservation("", 0),
                new Order(TEAPOT, List.of(TEAPOT, TEAPOT), Set.of(Size.LARGE), Map.of("north", TEAPOT)),
                new Order(null, List.of(), Set.of(), Map.of()),
                new Primitives(true, (byte) -128, (short) 7, Long.MIN_VALUE, 0.1f, 1e-300, 'é', null),
                new Values(
                        new BigDecimal("12.50"),
                        new UUID(1, 2),
                        Instant.ofEpochSecond(1, 2),
                        LocalDate.of(2024, 2, 29),
                        Duration.ofMillis(1500),
                        ZoneId.of("Asia/Kathmandu"),
                        new Date(1234),
                        new byte[] {0, -1}),
                new Containers(
                        List.of(List.of(1, 2), List.of()), Arrays.asList("a", null), Optional.of("b"), new int[] {3}),
                new Generic(new Pair<>(TEAPOT, TEAPOT)),
                new Money(5),
                new Hidden("a", List.of(new Money(5)), new Pair<>(1L, 2L), Optional.empty()),
                new Bill(List.of(new Card("4111"), new Cash(5))),
                bookcase,
                new Store(bookcase, List.of(bookcase, bookcase)),
                new Parcel("a\tb\nc", List.of(new Weight("kg", 3))));
    }

    @ParameterizedTest
    @MethodSource("values")
    void recordsGoToXmlAndBack(Object value) {
        assertThat(Body.xml(value).asXml(value.getClass()))
                .usingRecursiveComparison()
                .isEqualTo(value);
    }

    @ParameterizedTest
    @MethodSource("values")
    void recordsGoToJsonAndBack(Object value) {
        assertThat(Body.json(value).asJson(value.getClass()))
                .usingRecursiveComparison()
                .isEqualTo(value);
    }

    @Test
    void aRecordIsWrittenAsAClassWithItsFieldsWouldBe() {
        assertThat(Body.xml(TEAPOT).asText())
                .isEqualTo("<reservation><item>teapot</item><quantity>2</quantity></reservation>");
        assertThat(Body.xml(new Parcel("p", List.of(new Weight("kg", 3)))).asText())
                .isEqualTo("<Parcel xmlns=\"urn:post\" code=\"p\"><weights xmlns=\"\">"
                        + "<weight unit=\"kg\">3</weight></weights></Parcel>");
        assertThat(Body.json(new Money(5)).asText()).isEqualTo("{\"cents\":5}");
    }

    @Test
    void aListOfRecordsIsAnArrayInJson() {
        assertThat(Body.json(List.of(new Cash(1), new Cash(2))).asJson(Payment[].class))
                .containsExactly(new Cash(1), new Cash(2));
    }

    @Test
    void aConstructorMayRefuse() {
        assertThatThrownBy(() -> Body.xml("<money><cents>-1</cents></money>").asXml(Money.class))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("no debts");
        assertThatThrownBy(() -> Body.json("{\"cents\":-1}").asJson(Money.class))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("no debts");
    }
}
