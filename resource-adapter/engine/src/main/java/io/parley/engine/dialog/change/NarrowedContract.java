package io.parley.engine.dialog.change;

import io.parley.Side;
import io.parley.engine.dialog.Operation;
import io.parley.engine.model.definition.Catalog;
import io.parley.engine.model.definition.Contract;
import io.parley.engine.store.sides.SideTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A contract that loses a message type or a sender. That breaks the messages of this type that wait, and the dialogs on
 * which one may yet be due.
 */
record NarrowedContract(Contract before, Contract after) {
    static List<NarrowedContract> among(List<Catalog.Change> changes) {
        return changes.stream()
                .flatMap(
                        change -> change.before() instanceof Contract before && change.after() instanceof Contract after
                                ? Stream.of(new NarrowedContract(before, after))
                                : Stream.empty())
                .filter(contract -> Stream.of(Side.values()).anyMatch(contract::takesFrom))
                .toList();
    }

    Optional<String> loss(Operation op) {
        ChangeImpact damage = ChangeImpact.to(
                op,
                SideTable.Selection.onContract(before.name()),
                side -> side.canSend(op.now())
                        && (takesFrom(side.side())
                                || (!side.standing().farIsLocal()
                                        && takesFrom(side.side().opposite()))),
                (sender, type) -> lostBy(sender).contains(type));
        long unsent = lostBy(Side.INITIATOR).stream()
                .mapToLong(type -> op.storage().waitingMessages().unsent(before.name(), type))
                .sum();
        return damage.plusMessages(unsent)
                .describe("Taking a message type or a sender from contract '" + before.name() + "'");
    }

    private boolean takesFrom(Side sender) {
        return !lostBy(sender).isEmpty();
    }

    /** The types that a side may send no longer. */
    private List<String> lostBy(Side sender) {
        return before.messages().keySet().stream()
                .filter(type -> allows(before, sender, type) && !allows(after, sender, type))
                .toList();
    }

    private static boolean allows(Contract contract, Side sender, String type) {
        Contract.SentBy sentBy = contract.messages().get(type);
        return sentBy != null && sentBy.allows(sender);
    }
}
