package io.parley;

import java.time.Duration;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Which sides of dialogs {@link BrokerAdmin#dialogs} and {@link BrokerAdmin#endDialogs} are about. A side must meet all
 * that is given; what is null or empty asks for nothing.
 *
 * @param ids handles, each for its side, or conversation ids, each for both
 */
public record DialogSelector(
        @Nullable String service,
        @Nullable String farService,
        Set<DialogState> states,
        @Nullable Duration olderThan,
        Set<UUID> ids) {
    /** Every side. */
    public static final DialogSelector ALL = new DialogSelector(null, null, Set.of(), null, Set.of());

    /** The states of a side that has yet to end, although its peer has or the dialog has failed. */
    public static final Set<DialogState> HALF_ENDED = Set.of(DialogState.DISCONNECTED_INBOUND, DialogState.ERROR);

    /** Refuses a negative age. */
    public DialogSelector {
        if (olderThan != null && olderThan.isNegative()) {
            throw new BrokerException("The age " + olderThan + " is negative; give zero or more.");
        }
        states = Set.copyOf(states);
        ids = Set.copyOf(ids);
    }

    /** Only the sides of this service. */
    public DialogSelector withService(String name) {
        return new DialogSelector(name, farService, states, olderThan, ids);
    }

    /** Only those that talk to this service. */
    public DialogSelector withFarService(String name) {
        return new DialogSelector(service, name, states, olderThan, ids);
    }

    /** Only those in one of these states. */
    public DialogSelector withStates(Set<DialogState> wanted) {
        return new DialogSelector(service, farService, wanted, olderThan, ids);
    }

    /** Only those that are known to have begun at least this long ago. */
    public DialogSelector withOlderThan(Duration age) {
        return new DialogSelector(service, farService, states, age, ids);
    }

    /** Only those with these handles or conversation ids. */
    public DialogSelector withIds(Set<UUID> wanted) {
        return new DialogSelector(service, farService, states, olderThan, wanted);
    }
}
