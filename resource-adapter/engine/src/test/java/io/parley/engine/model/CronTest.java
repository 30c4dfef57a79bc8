package io.parley.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.BrokerException;
import io.parley.engine.model.definition.Cron;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    private static final String BERLIN = "Europe/Berlin";

    private static List<String> times(String expression, String zone, String after, int count) {
        var cron = new Cron(expression, ZoneId.of(zone));
        return LongStream.iterate(Instant.parse(after).toEpochMilli(), cron::after)
                .skip(1)
                .limit(count)
                .mapToObj(time -> Instant.ofEpochMilli(time).toString())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 2 * * *           | 2030-01-01T02:00:00Z 2030-01-02T02:00:00Z 2030-01-03T02:00:00Z
            */20 * * * *        | 2030-01-01T00:20:00Z 2030-01-01T00:40:00Z 2030-01-01T01:00:00Z
            5,10-40/30 9 * * *  | 2030-01-01T09:05:00Z 2030-01-01T09:10:00Z 2030-01-01T09:40:00Z
            0 0 * * fri-sun     | 2030-01-04T00:00:00Z 2030-01-05T00:00:00Z 2030-01-06T00:00:00Z
            0 0 * * SUN-TUE     | 2030-01-06T00:00:00Z 2030-01-07T00:00:00Z 2030-01-08T00:00:00Z
            0 0 * * 0           | 2030-01-06T00:00:00Z 2030-01-13T00:00:00Z 2030-01-20T00:00:00Z
            0 0 * * 7,WED       | 2030-01-02T00:00:00Z 2030-01-06T00:00:00Z 2030-01-09T00:00:00Z
            0 0 * * */3         | 2030-01-02T00:00:00Z 2030-01-05T00:00:00Z 2030-01-06T00:00:00Z
            0 0 3 * MON         | 2030-01-03T00:00:00Z 2030-01-07T00:00:00Z 2030-01-14T00:00:00Z
            0 0 */10 * *        | 2030-01-11T00:00:00Z 2030-01-21T00:00:00Z 2030-01-31T00:00:00Z
            0 0 1 */6 *         | 2030-07-01T00:00:00Z 2031-01-01T00:00:00Z 2031-07-01T00:00:00Z
            0 0 31 * *          | 2030-01-31T00:00:00Z 2030-03-31T00:00:00Z 2030-05-31T00:00:00Z
            0 0 29 FEB *        | 2032-02-29T00:00:00Z 2036-02-29T00:00:00Z 2040-02-29T00:00:00Z
            */25 * * * * *      | 2030-01-01T00:00:25Z 2030-01-01T00:00:50Z 2030-01-01T00:01:00Z
            """)
    void theFieldsMeanWhatTheyDoInUnix(String expression, String expected) {
        assertThat(times(expression, "UTC", "2030-01-01T00:00:00Z", 3)).containsExactly(expected.split(" "));
    }

    @Test
    void aTimeThatTheClocksSkipFiresAnHourLater() {
        assertThat(times("30 2 * * *", BERLIN, "2030-03-30T00:00:00Z", 3))
                .containsExactly("2030-03-30T01:30:00Z", "2030-03-31T01:30:00Z", "2030-04-01T00:30:00Z");
        assertThat(times("10,40 2 * * *", BERLIN, "2030-03-31T00:00:00Z", 3))
                .containsExactly("2030-03-31T01:10:00Z", "2030-03-31T01:40:00Z", "2030-04-01T00:10:00Z");
    }

    @Test
    void aTimeThatTheClocksRepeatFiresOnce() {
        assertThat(times("30 2 * * *", BERLIN, "2030-10-26T00:00:00Z", 3))
                .containsExactly("2030-10-26T00:30:00Z", "2030-10-27T00:30:00Z", "2030-10-28T01:30:00Z");
        assertThat(times("30 2 * * *", BERLIN, "2030-10-27T01:10:00Z", 1)).containsExactly("2030-10-28T01:30:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"2030-03-30T22:00:00Z", "2030-10-26T22:00:00Z"})
    void anExpressionForEveryHourKeepsItsPaceWhenTheClocksChange(String start) {
        assertThat(times("*/30 * * * *", BERLIN, start, 12))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 12)
                        .mapToObj(step ->
                                Instant.parse(start).plusSeconds(1800L * step).toString())
                        .toList());
    }

    @Test
    void theLastTimeOfALongOutageIsFound() {
        long known = Instant.parse("2030-01-01T00:00:00Z").toEpochMilli();
        long now = Instant.parse("2040-06-15T12:00:00.500Z").toEpochMilli();

        assertThat(new Cron("* * * * * *", ZoneOffset.UTC).lastUntil(now, known))
                .isEqualTo(now - 500);
        assertThat(Instant.ofEpochMilli(new Cron("0 0 1 * *", ZoneOffset.UTC).lastUntil(now, known)))
                .isEqualTo("2040-06-01T00:00:00Z");
        assertThat(new Cron("0 0 1 * *", ZoneOffset.UTC).lastUntil(known + 5000, known))
                .isEqualTo(known);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "daily",
                "* * * *",
                "60 * * * *",
                "0 0 30 2 *",
                "0 0 L * *",
                "*/0 * * * *",
                "0 22-2 * * *",
                "0 1,22-2 * * *"
            })
    void whatIsNoExpressionIsRefused(String expression) {
        assertThatThrownBy(() -> new Cron(expression, ZoneOffset.UTC))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("is no cron expression");
    }
}
