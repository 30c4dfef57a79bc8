package io.parley;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.json.JsonObject;
import jakarta.json.bind.adapter.JsonbAdapter;
import jakarta.json.bind.annotation.JsonbCreator;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbNumberFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTypeAdapter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrictJsonTest {
    public enum Size {
        SMALL,
        LARGE
    }

    public static class Part {
        @JsonbProperty("g")
        public int grams;
    }

    public static class Box<T> {
        public T content;
    }

    public static class Seconds implements JsonbAdapter<Duration, Integer> {
        @Override
        public Integer adaptToJson(Duration time) {
            return (int) time.toSeconds();
        }

        @Override
        public Duration adaptFromJson(Integer seconds) {
            return Duration.ofSeconds(seconds);
        }
    }

    public static class AsClass {
        public long cents;
        public Integer count;
        public Byte tiny;
        public Boolean paid;
        public Double ratio;
        public Character grade;
        public Size size;
        public String name;
        public UUID id;
        public Part part;
        public Box<Integer> box;
        public Optional<Integer> maybe;
        public int[] counts;
        public Map<Integer, Integer> stock;

        @JsonbTypeAdapter(Seconds.class)
        public Duration pause;

        @JsonbNumberFormat("#,##0.00")
        public BigDecimal price;

        @JsonbDateFormat("dd.MM.yyyy")
        public LocalDate day;
    }

    public record AsRecord(
            long cents,
            Integer count,
            Byte tiny,
            Boolean paid,
            Double ratio,
            Character grade,
            Size size,
            String name,
            UUID id,
            Part part,
            Box<Integer> box,
            Optional<Integer> maybe,
            int[] counts,
            Map<Integer, Integer> stock,
            @JsonbTypeAdapter(Seconds.class) Duration pause,
            @JsonbNumberFormat("#,##0.00") BigDecimal price,
            @JsonbDateFormat("dd.MM.yyyy") LocalDate day) {}

    public static class Created {
        private final long cents;

        @JsonbCreator
        public Created(@JsonbProperty("cents") long amount) {
            cents = amount;
        }

        public long getCents() {
            return cents;
        }
    }

    public static class OnlyGetters {
        private final String kind = "payout";
        private long cents;

        public String getKind() {
            return kind;
        }

        public long getCents() {
            return cents;
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "count": 4294967396             | $.count is '4294967396'
            "count": "4294967396"           | $.count is '4294967396'
            "count": 1.5                    | $.count is '1.5'
            "count": 1e999999999            | $.count is '1E+999999999'
            "count": true                   | $.count is 'true'
            "count": [1]                    | $.count is '[1]'
            "cents": 2                      | cents is there twice
            "tiny": 200                     | $.tiny is '200'
            "paid": "True"                  | $.paid is 'True', which is not true or false
            "paid": 1                       | $.paid is '1'
            "ratio": 1e400                  | $.ratio is '1E+400'
            "ratio": 9007199254740993       | $.ratio is '9007199254740993'
            "grade": "AB"                   | $.grade is 'AB'
            "size": "HUGE"                  | $.size is 'HUGE', which is not one of [SMALL, LARGE]
            "name": {"a": 1}                | $.name is '{"a":1}'
            "id": "1-1-1-1-1"               | $.id is '1-1-1-1-1'
            "part": {"grams": 1}            | $.part.g is missing
            "part": {"g": null}             | $.part.g is missing or null
            "part": 5                       | 'part'
            "box": {"content": 4294967396}  | $.box.content is '4294967396'
            "maybe": 4294967396             | $.maybe is '4294967396'
            "counts": [1, null]             | $.counts[1] is missing or null
            "stock": {"1": 0.5}             | $.stock.1 is '0.5'
            "stock": {"4294967396": 1}      | $.stock has a key that is '4294967396'
            "pause": 4294967396             | $.pause is '4294967396'
            "price": "12,50"                | $.price is '12,50'
            "price": "12.50 or so"          | $.price is '12.50 or so'
            "day": "30.02.2024"             | $.day is '30.02.2024'
            """)
    void aValueThatDoesNotFitIsRefused(String json, String reason) {
        assertRefused("{\"cents\": 1, " + json + "}", reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"amount": 1}                  | $.cents is missing
            {"cents": 9223372036854775808} | $.cents is '9223372036854775808'
            {"cents": 1} {"cents": 2}      | cannot be parsed
            """)
    void aBodyOfSomethingElseIsRefused(String json, String reason) {
        assertRefused(json, reason);
        assertThatThrownBy(() -> Body.json(json).asJson(Created.class)).hasMessageContaining(reason);
    }

    @Test
    void aFieldThatCannotBeSetMustComeToItsValueAnyway() {
        assertThatThrownBy(() -> Body.json("{\"cents\": 5}").asJson(OnlyGetters.class))
                .hasMessageContaining("$.cents has a field that cannot be set");
        assertThat(Body.json(new OnlyGetters()).asJson(OnlyGetters.class).getKind())
                .isEqualTo("payout");
        assertThat(Body.json(new Created(5)).asJson(Created.class).getCents()).isEqualTo(5);
    }

    @Test
    void aMessageCanGainFieldsAndLackThoseThatCanBeNull() {
        Body body = Body.json("""
                {"new": [{"cents": "x"}], "cents": 7.0, "count": null, "ratio": 0.1, "pause": 2,
                 "price": "1,234.50", "day": "29.02.2024"}""");

        assertThat(List.of(body.asJson(AsClass.class), body.asJson(AsRecord.class)))
                .allSatisfy(read -> assertThat(read)
                        .extracting("cents", "count", "ratio", "pause", "price", "day", "name")
                        .containsExactly(
                                7L,
                                null,
                                0.1,
                                Duration.ofSeconds(2),
                                new BigDecimal("1234.5"),
                                LocalDate.of(2024, 2, 29),
                                null));
        assertThat(body.asJson(JsonObject.class).getInt("pause")).isEqualTo(2);
        assertThat(body.asJson(Map.class)).containsKey("new");
    }

    private static void assertRefused(String json, String reason) {
        for (Class<?> type : List.of(AsClass.class, AsRecord.class)) {
            assertThatThrownBy(() -> Body.json(json).asJson(type), "%s", type)
                    .isInstanceOf(BrokerException.class)
                    .hasMessageContaining(reason);
        }
    }
}
