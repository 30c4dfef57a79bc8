package io.parley.console.text;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.model.definition.Certificate;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class ShownStatementTest {
    private static final Certificate REQUESTED =
            new Certificate("Seal", null, new Certificate.Request("Shop", null, null), null, true);

    @Test
    void aCertificateIsShownAsItWasMadeAndAsAPeerImportsIt() {
        assertThat(ShownStatement.of(REQUESTED.withEncoded("q80="), Instant.EPOCH))
                .extracting(ShownStatement::script)
                .containsExactly(
                        "CREATE CERTIFICATE [Seal] WITH SUBJECT = N'Shop';",
                        "CREATE CERTIFICATE [Seal] FROM BINARY = 0xABCD;");
    }

    @Test
    void oneThatHasYetToBeIssuedHasNothingToImport() {
        assertThat(ShownStatement.of(REQUESTED, Instant.EPOCH))
                .singleElement()
                .satisfies(shown -> assertThat(shown.remark()).contains("not been issued"));
    }
}
