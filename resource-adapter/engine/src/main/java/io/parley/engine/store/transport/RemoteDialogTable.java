package io.parley.engine.store.transport;

import io.parley.engine.model.DialogPosition;
import io.parley.engine.model.Reason;
import io.parley.engine.model.RemoteDialog;
import io.parley.engine.store.Columns;
import io.parley.engine.store.jdbc.Row;
import io.parley.engine.store.jdbc.Sql;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One row for each side that has, or had, a peer in another broker. */
public record RemoteDialogTable(Sql sql) {
    private static final String FIXED =
            "handle, service_name, far_service, contract_name, created_at, expires_at, sealed, wrapped_keys, far_user";
    private static final String CHANGING =
            "far_broker, far_opened, acknowledged, acknowledged_stamp, far_ended, confirmed_at, next_sequence,"
                    + " next_fragment, received_stamp, partial_body, fault_number, fault_text, review_at";
    private static final String SELECT = "SELECT " + FIXED + ", " + CHANGING + " FROM parley.remote_dialog";
    private static final String UPDATE =
            "UPDATE parley.remote_dialog SET " + CHANGING.replace(",", " = ?,") + " = ? WHERE handle = ?";

    public Optional<RemoteDialog> find(UUID handle) {
        return sql.first(SELECT + " WHERE handle = ?", RemoteDialogTable::read, handle);
    }

    /** Some of those whose review is due. */
    public List<UUID> due(long now, int max) {
        return sql.query("""
                SELECT handle FROM parley.remote_dialog /*index=remote_dialog_by_review*/
                WHERE review_at <= ? ORDER BY review_at FETCH FIRST ? ROWS ONLY""", Row::uuid, now, max);
    }

    public void insert(RemoteDialog dialog) {
        RemoteDialog.Terms terms = dialog.terms();
        RemoteDialog.Seal seal = dialog.seal();
        @Nullable
        Object[] fixed = {
            terms.handle(),
            terms.service(),
            terms.farService(),
            terms.contract(),
            terms.createdAt(),
            terms.expiresAt(),
            seal.sealed(),
            seal.wrappedKeys(),
            seal.farUser()
        };
        sql.insert("parley.remote_dialog", FIXED + ", " + CHANGING, Columns.joined(fixed, changing(dialog)));
    }

    public void update(RemoteDialog before, RemoteDialog after) {
        if (!after.equals(before)) {
            sql.write(UPDATE, Columns.joined(changing(after), after.handle()));
        }
    }

    public void delete(UUID handle) {
        sql.write("DELETE FROM parley.remote_dialog WHERE handle = ?", handle);
    }

    private static @Nullable Object[] changing(RemoteDialog dialog) {
        RemoteDialog.Far far = dialog.far();
        RemoteDialog.Intake intake = dialog.intake();
        Reason fault = intake.fault();
        return new @Nullable Object[] {
            far.broker(),
            far.opened(),
            far.delivered().count(),
            far.delivered().stamp(),
            far.ended(),
            far.confirmedAt(),
            intake.next().sequence(),
            intake.next().fragment(),
            intake.stamp(),
            intake.partialBody(),
            fault == null ? 0 : fault.number(),
            fault == null ? null : fault.text(),
            dialog.reviewAt()
        };
    }

    private static RemoteDialog read(Row row) {
        return new RemoteDialog(
                new RemoteDialog.Terms(row.uuid(), row.text(), row.text(), row.text(), row.number(), row.number()),
                new RemoteDialog.Seal(row.flag(), row.textOrNull(), row.textOrNull()),
                new RemoteDialog.Far(
                        row.uuidOrNull(),
                        row.flag(),
                        new RemoteDialog.Delivered(row.number(), row.number()),
                        row.flag(),
                        row.number()),
                new RemoteDialog.Intake(
                        new DialogPosition(row.number(), row.integer()), row.number(), row.uuidOrNull(), fault(row)),
                row.number());
    }

    private static @Nullable Reason fault(Row row) {
        int number = row.integer();
        String text = row.textOrNull();
        return text == null ? null : new Reason(number, text);
    }
}
