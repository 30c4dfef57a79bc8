package io.parley.generated;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratedClassesTest {
    private static final String XML = """
            <b:Transfer xmlns:b="urn:bank" channel="web">
              <b:Number>7</b:Number>
              <b:Amount Ccy="EUR">12.50</b:Amount>
              <b:Fee>3</b:Fee>
              <b:Due>2024-02-29</b:Due>
              <b:Seal>0AFF01</b:Seal>
              <b:Account id="a"/>
              <b:Code>42</b:Code>
              <b:Payer>a</b:Payer>
              <b:Remark>rent</b:Remark>
            </b:Transfer>""";

    public record Line(String text, int number) {}

    public static class Statement {
        List<Line> lines = new ArrayList<>();
        Map<String, Integer> totals;
    }

    @Test
    void theyAreReadAndWrittenWhole() {
        TransferType first = Body.xml(XML).asXml(TransferType.class);
        TransferType second =
                Body.xml(new ObjectFactory().createTransfer(first)).asXml(TransferType.class);
        TransferType third = Body.xml(first).asXml(TransferType.class);

        assertThat(List.of(first, second, third)).allSatisfy(transfer -> {
            assertThat(transfer.number).isEqualTo(7);
            assertThat(transfer.amount.value).isEqualTo("12.50");
            assertThat(transfer.amount.currency).isEqualTo("EUR");
            assertThat(transfer.fee.getValue()).isEqualTo(3);
            assertThat(transfer.due).hasToString("2024-02-29");
            assertThat(transfer.seal).containsExactly(10, -1, 1);
            assertThat(transfer.parties).containsExactly(transfer.payer, 42);
            assertThat(transfer.remark.content).containsExactly("rent");
        });
    }

    @ParameterizedTest
    @CsvSource({
        ">3<, >4294967396<, b:Transfer/b:Fee is '4294967396'",
        ">42<, >4294967396<, b:Transfer/b:Code is '4294967396'",
        "12.50, twelve, b:Transfer/b:Amount is 'twelve'",
        "b:Number, Number, b:Transfer/Number is in the namespace",
        "b:Transfer, b:Refund, its root element is {urn:bank}Refund",
        "Payer>a, Payer>nobody, nobody"
    })
    void whatDoesNotFitIsRefused(String right, String wrong, String reason) {
        assertThatThrownBy(() -> Body.xml(XML.replace(right, wrong)).asXml(TransferType.class))
                .hasMessageContaining(reason);
    }

    @Test
    void thePackagesSettingsApplyToRecordsToo() {
        var statement = new Statement();
        statement.lines.add(new Line("rent", 1));
        statement.totals = Map.of("rent", 2);

        assertThat(Body.xml(statement).asXml(Statement.class))
                .usingRecursiveComparison()
                .isEqualTo(statement);
        assertThat(Body.xml(new Line("rent", 1)).asText()).contains("<text xmlns=\"urn:bank\">rent</text>");
    }
}
