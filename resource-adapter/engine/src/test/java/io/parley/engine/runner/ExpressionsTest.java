package io.parley.engine.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.parley.BrokerException;
import io.parley.engine.runner.query.Value;
import io.parley.engine.script.Samples;
import io.parley.engine.script.statement.Command;
import io.parley.engine.script.statement.Control;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExpressionsTest {
    private static Value value(String expression) {
        Command command = Samples.read("SELECT " + expression)
                .batches()
                .get(0)
                .statements()
                .get(0)
                .command();
        return OfflineCatalog.evaluator(Samples.fresh())
                .select(((Control.Select) command).query())
                .rows()
                .get(0)
                .get(0);
    }

    @Test
    @Timeout(120)
    void deepExpressionsEnd() {
        assertThat(value("CASE ".repeat(100) + "1" + " WHEN 2 THEN 2 WHEN 1 THEN 1 END".repeat(100))
                        .number())
                .isEqualTo(1);
        assertThatThrownBy(() -> value("1" + " FROM sys.service_message_types WHERE EXISTS (SELECT 1".repeat(30)
                        + " FROM sys.service_message_types WHERE 1 = 0" + ")".repeat(30)))
                .hasMessageContaining("two million rows");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CAST(N'Aé' AS VARBINARY(MAX))                                   | 0x4100E900
            CAST(0x4100E900 AS NVARCHAR(1))                                 | A
            CAST(0x41E9 AS VARCHAR)                                         | Aé
            CAST(CAST('<a>é</a>' AS VARBINARY(MAX)) AS XML)                 | <a>é</a>
            CAST(CAST(N'<a>é</a>' AS VARBINARY(MAX)) AS XML)                | <a>é</a>
            CAST(CAST(CAST('text' AS XML) AS VARBINARY(99)) AS NVARCHAR(9)) | text
            CAST(CAST(-2 AS VARBINARY) AS INT)                              | -2
            CONVERT(VARCHAR(MAX), 0x0AFF, 2)                                | 0AFF
            CAST(CAST('01020304-0506-0708-090A-0B0C0D0E0F10' AS UNIQUEIDENTIFIER) AS BINARY(16)) | 0x0403020106050807090A0B0C0D0E0F10
            2 + 3 * 4 - 7 / 2                                               | 11
            '1' + 2                                                         | 3
            ISNULL('a' + NULL, 'none')                                      | none
            CASE 1 WHEN 2 THEN CAST(0x AS NVARCHAR(9)) ELSE 0x4100 END      | A
            CONCAT('n', 1, NULL)                                            | n1
            CASE WHEN 'Tea ' = 'TEA' AND NOT 1 IN (2, 3) THEN 'yes' END     | yes
            CASE WHEN NULL = NULL OR 1 NOT IN (2, NULL) THEN 1 ELSE 0 END   | 0
            IIF('//shop/Order' LIKE '%/[m-p]r_er', 1, 0)                    | 1
            REPLACE(UPPER(SUBSTRING('a-b-c', 2, 9)), 'b', LEFT('xy', 1))    | -x-C
            DATEDIFF(HOUR, '2029-12-31 22:59:00', DATEADD(MINUTE, 1, GETUTCDATE())) | 2
            LEN(CAST(NEWID() AS NVARCHAR(36)))                              | 36
            (SELECT DISTINCT principal_id FROM sys.service_contracts)       | 1
            """)
    void anExpressionHasTheValueThatSqlServerGivesIt(String expression, String expected) {
        assertThat(value(expression).printed()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CAST('<a>' AS XML)                      | 9400
            CAST('tea' AS UNIQUEIDENTIFIER)         | 8169
            'cups: ' + 2                            | 245
            2147483647 + 1                          | 8115
            1 / 0                                   | 8134
            (SELECT name FROM sys.service_contracts) | 512
            nmae FROM sys.routes WHERE 1 = 0        | 207
            * FROM Orders                           | 208
            SOUNDEX('a')                            | 195
            """)
    void aWrongOneHasItsNumber(String expression, int number) {
        assertThat(catchThrowable(() -> value(expression)))
                .isInstanceOfSatisfying(
                        BrokerException.class,
                        failure -> assertThat(failure.errorNumber()).isEqualTo(number));
    }
}
