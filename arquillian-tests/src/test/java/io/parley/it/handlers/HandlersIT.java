package io.parley.it.handlers;

import static io.parley.it.app.ServerTransactions.inTransaction;
import static io.parley.it.app.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.parley.Body;
import io.parley.BrokerConnection;
import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.DialogState;
import io.parley.Message;
import io.parley.MessageTypes;
import io.parley.Side;
import io.parley.it.app.InWildFly;
import io.parley.it.app.Ledger;
import io.parley.it.app.TextDialogs;
import io.parley.it.harness.Apps;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jboss.arquillian.container.test.api.Deployment;
import org.jboss.shrinkwrap.api.spec.WebArchive;
import org.junit.jupiter.api.Test;

/** Handlers of each kind, through the container and with the server's own XML and JSON binding. */
@InWildFly
public class HandlersIT {
    private final TextDialogs dialogs = new TextDialogs();

    @XmlRootElement
    public static class Parcel {
        public int grams;
    }

    public record Label(String street) {}

    public static class Pallet {
        public List<Label> labels;
        public LocalDate due;
    }

    record Shipment(Parcel first, List<Pallet> pallets, long cents) {}

    @Deployment
    public static WebArchive app() {
        return Apps.forTest(HandlersIT.class, """
                CREATE MESSAGE TYPE Parcel VALIDATION = WELL_FORMED_XML;
                CREATE MESSAGE TYPE Label;
                CREATE MESSAGE TYPE Scan;
                CREATE MESSAGE TYPE Remind VALIDATION = EMPTY;
                CREATE MESSAGE TYPE Receipt;
                CREATE CONTRACT Shipping (Parcel SENT BY INITIATOR, Label SENT BY INITIATOR, Scan SENT BY INITIATOR,
                    Remind SENT BY INITIATOR, Receipt SENT BY TARGET);
                CREATE QUEUE Depot;
                CREATE SERVICE Depot ON QUEUE Depot (Shipping);""", Apps.service("Shipper"));
    }

    @Test
    void bodiesAreBoundFromXmlAndJson() throws Exception {
        Dialog dialog = begin();
        var parcel = new Parcel();
        parcel.grams = 250;
        dialog.send("Parcel", Body.xml(parcel));
        dialog.send(Message.of("Label", Body.json(new Label("Große Straße 1"))).withHeader("town", "Łódź"));

        assertThat(receipt(dialog)).isEqualTo("250 g");
        assertThat(receipt(dialog)).isEqualTo("Große Straße 1, Łódź");
    }

    @Test
    void recordsAreBoundWholeAndNothingIsMadeUp() throws Exception {
        Dialog dialog = begin();
        dialog.send(Message.of("Label", Body.xml(new Label("Mill Lane"))).withHeader("town", "York"));
        assertThat(receipt(dialog)).isEqualTo("Mill Lane, York");

        var pallet = new Pallet();
        pallet.labels = List.of(new Label("a"), new Label("b"));
        pallet.due = LocalDate.of(2024, 2, 29);
        var shipment = new Shipment(new Parcel(), List.of(pallet), 5);
        assertThat(List.of(
                        Body.xml(shipment).asXml(Shipment.class),
                        Body.json(shipment).asJson(Shipment.class)))
                .allSatisfy(read -> assertThat(read).usingRecursiveComparison().isEqualTo(shipment));

        assertThatThrownBy(() ->
                        Body.xml("<parcel><grams>4294967396</grams></parcel>").asXml(Parcel.class))
                .hasMessageContaining("parcel/grams is '4294967396'");
        assertThatThrownBy(() -> Body.json("{}").asJson(Parcel.class)).hasMessageContaining("$.grams is missing");
        assertThatThrownBy(() -> Body.xml(new StringBuilder("a"))).hasMessageContaining("would be dropped");
    }

    @Test
    void aBatchHandlerGetsRunsOfUpToTheBatchSize() {
        begin().sendAll(Stream.of("a", "b", "c", "d", "e")
                .map(code -> Message.of("Scan", Body.text(code)))
                .toList());

        eventually(() -> assertThat(Ledger.entries("scans")).containsExactly("abc", "de"));
    }

    @Test
    void aTimerReachesItsHandler() throws Exception {
        Dialog dialog = begin();
        dialog.send(Message.of("Remind"));

        assertThat(receipt(dialog)).isEqualTo("ring");
    }

    @Test
    void theAdapterEndsADialogAfterItsEndOrError() throws Exception {
        Map<String, Consumer<Dialog>> endings =
                Map.of("ended", Dialog::end, "42 Lost", dialog -> dialog.endWithError(42, "Lost"));
        for (var ending : endings.entrySet()) {
            Dialog dialog = begin();
            UUID conversation = dialog.conversationId();
            dialog.send("Parcel", Body.xml(new Parcel()));
            receipt(dialog);
            Dialog far = dialogs.with(connection -> connection.findDialog(conversation, Side.TARGET))
                    .orElseThrow();
            ending.getValue().accept(dialog);

            eventually(() -> assertThat(Ledger.entries(conversation.toString())).containsExactly(ending.getKey()));
            assertThat(far.state()).isEqualTo(DialogState.CLOSED);
        }
    }

    @Test
    void aWrongCallThrowsServiceBrokersNumberAndLeavesTheTransactionUsable() throws Exception {
        Dialog dialog = inTransaction(() -> {
            Ledger.write("wrong calls", "before");
            Dialog begun = begin();
            assertError(8423, "Nobody", () -> dialogs.begin("Nobody", "Depot"));
            assertError(
                    8425,
                    "Shiping",
                    () -> dialogs.with(c ->
                            c.newDialog("Shipper", "Depot").contract("Shiping").begin()));
            assertError(8428, "Parsel", () -> begun.send(Message.of("Parsel")));
            assertError(8431, "Shipping", () -> begun.send(Message.of(MessageTypes.DEFAULT)));
            assertError(8432, "Receipt", () -> begun.send(Message.of("Receipt")));
            UUID unknown = UUID.randomUUID();
            assertError(
                    8426,
                    unknown.toString(),
                    () -> dialogs.with(c -> c.dialog(unknown)).end());
            begun.send("Parcel", Body.xml("<parcel><grams>7</grams></parcel>"));
            Ledger.write("wrong calls", "after");
            return begun;
        });

        assertThat(receipt(dialog)).isEqualTo("7 g");
        assertThat(Ledger.entries("wrong calls")).containsExactly("before", "after");
    }

    @Test
    void receiveNeedsATransaction() {
        assertThatThrownBy(() ->
                        dialogs.with(connection -> connection.queue("Shipper").receive(1)))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("transaction");
    }

    @Test
    void aClosedConnectionSaysSo() {
        BrokerConnection closed = dialogs.with(connection -> connection);
        closed.close();

        assertThatThrownBy(() -> closed.queue("Depot"))
                .isInstanceOf(BrokerException.class)
                .hasMessageContaining("closed");
    }

    private Dialog begin() {
        return dialogs.with(connection ->
                connection.newDialog("Shipper", "Depot").contract("Shipping").begin());
    }

    private String receipt(Dialog dialog) throws Exception {
        return dialogs.receive("Shipper", dialog).body().asText();
    }

    private static void assertError(int number, String culprit, Runnable call) {
        assertThatThrownBy(call::run)
                .hasMessageContaining(culprit)
                .isInstanceOfSatisfying(
                        BrokerException.class,
                        error -> assertThat(error.errorNumber()).isEqualTo(number));
    }
}
