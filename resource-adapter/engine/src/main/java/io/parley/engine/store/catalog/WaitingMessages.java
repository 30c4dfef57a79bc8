package io.parley.engine.store.catalog;

import io.parley.MessageTypes;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import io.parley.engine.store.sides.SideTable;
import java.util.List;
import java.util.UUID;

/** Counts the messages that have yet to be handled, by type, for a change of definitions that may concern them. */
public record WaitingMessages(Sql sql) {
    /** So many messages of one type under one side's handle. */
    public record Tally(UUID handle, String type, long count) {}

    /** Those in the queues of the selected sides, under the handle of their receiver. */
    public List<Tally> queued(SideTable.Selection selection) {
        return sql.query(
                "SELECT m.handle, m.type_name, COUNT(*) FROM parley.side e JOIN parley.message m"
                        + " ON m.handle = e.handle WHERE " + selection.condition() + " GROUP BY m.handle, m.type_name",
                WaitingMessages::tally,
                selection.values().toArray());
    }

    /** All in the transmission queue, under the handle of their sender. */
    public List<Tally> untransmitted() {
        return sql.query(
                "SELECT handle, type_name, COUNT(*) FROM parley.transmission GROUP BY handle, type_name",
                WaitingMessages::tally);
    }

    public long unsent(String contract, String type) {
        return count("parley.outbox WHERE contract_name = ? AND message_type = ?", contract, type)
                + count("parley.scheduled_message WHERE contract_name = ? AND type_name = ?", contract, type);
    }

    public long unsentOn(String contract) {
        return withoutDialog("contract_name = ?", contract);
    }

    public long unsentFrom(String service) {
        return withoutDialog("from_service = ?", service);
    }

    /** Those for which a service has no side yet: unsent, or held since their dialog began. */
    public long yetToReach(String service, String contract) {
        return withoutDialog("to_service = ? AND contract_name = ?", service, contract)
                + count(
                        "parley.transmission t JOIN parley.side e ON e.handle = t.handle"
                                + " WHERE e.far_service = ? AND e.contract_name = ? AND e.far_broker IS NULL"
                                + " AND t.type_name NOT IN (?, ?)",
                        service,
                        contract,
                        MessageTypes.END_DIALOG,
                        MessageTypes.ERROR);
    }

    /** Those that have no dialog yet: in the outbox, or waiting under a name. */
    private long withoutDialog(String condition, Object... values) {
        return count("parley.outbox WHERE " + condition, values)
                + count("parley.scheduled_message WHERE " + condition, values);
    }

    private long count(String rows, Object... values) {
        return sql.first("SELECT COUNT(*) FROM " + rows, Row::number, values).orElseThrow();
    }

    private static Tally tally(Row row) {
        return new Tally(row.uuid(), row.text(), row.number());
    }
}
