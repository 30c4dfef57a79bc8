package io.parley.engine.store.postgres;

import io.parley.engine.store.StoreTransaction;
import io.parley.engine.store.jdbc.Row;

/** Clears up after transactions that ended or moved a dialog at REPEATABLE READ or SERIALIZABLE. */
final class VacatedGroups {
    private static final int PER_STEP = 200;

    private VacatedGroups() {}

    /** Returns whether there may be more. */
    static boolean dropSome(StoreTransaction transaction) {
        return transaction
                        .sql()
                        .first("SELECT parley.drop_vacated_groups(?)", Row::integer, PER_STEP)
                        .orElse(0)
                > PER_STEP / 2;
    }
}
