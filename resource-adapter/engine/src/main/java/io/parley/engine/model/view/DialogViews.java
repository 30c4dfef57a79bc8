package io.parley.engine.model.view;

import static io.parley.engine.model.view.Terms.cases;
import static io.parley.engine.model.view.Terms.either;
import static io.parley.engine.model.view.Terms.hasCome;
import static io.parley.engine.model.view.Terms.idOf;
import static io.parley.engine.model.view.Terms.isBuiltIn;
import static io.parley.engine.model.view.Terms.isNull;
import static io.parley.engine.model.view.Terms.orElse;
import static io.parley.engine.model.view.Terms.stored;
import static io.parley.engine.model.view.Terms.time;
import static io.parley.engine.model.view.Terms.varchar;
import static io.parley.engine.model.view.Terms.when;

import io.parley.DialogState;
import io.parley.Side;
import io.parley.engine.model.Group;
import io.parley.engine.model.Signal;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.ObjectKind;
import io.parley.engine.model.view.ViewDefinition.InShell;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The views of the sides of dialogs, and of their groups. */
public final class DialogViews {
    /** A side, and the way to ask when its timer is due. */
    public record TimedSide(StoredSide side, Supplier<Optional<Long>> timer) {}

    private static final Instant NO_TIMER = Instant.parse("1900-01-01T00:00:00Z");
    private static final Term<TimedSide> SERVICE_ID = terms("service_id", StoredSide.Terms::serviceId);
    private static final Term<TimedSide> EXPIRY = terms("expires_at", StoredSide.Terms::expiresAt);
    private static final Term<TimedSide> SIGNAL = side("signal_kind", StoredSide::signal);
    private static final Term<TimedSide> LEFT_IN =
            side("state", side -> side.standing().state());

    public static final ViewDefinition<TimedSide> SIDES = ViewDefinition.<TimedSide>view("conversation_endpoints")
            .column("conversation_handle", side("handle", StoredSide::handle))
            .column("conversation_id", row -> row.side.conversationId())
            .column("is_initiator", row -> row.side.side() == Side.INITIATOR)
            .column(
                    "service_contract_id",
                    idOf(ObjectKind.CONTRACT, terms("contract_name", StoredSide.Terms::contract)))
            .column("conversation_group_id", side("group_id", StoredSide::groupId))
            .column("service_id", SERVICE_ID)
            .column("lifetime", time(EXPIRY))
            .column("state", state(DialogState::code))
            .column("state_desc", varchar(24, state(DialogState::name)))
            .exactName("far_service", terms("far_service", StoredSide.Terms::farService))
            .column(
                    "far_broker_instance",
                    side("far_broker", side -> side.standing().farBroker()),
                    InShell.TEXT)
            .column(
                    "dialog_timer",
                    orElse(time(stored("timer", row -> row.timer.get().orElse(null))), NO_TIMER))
            .column("send_sequence", row -> row.side.counters().send())
            .column("receive_sequence", row -> row.side.counters().receive())
            .column("is_system", isBuiltIn(SERVICE_ID))
            .column("priority", row -> row.side.terms().priority());

    public static final ViewDefinition<Group> GROUPS = ViewDefinition.<Group>view("conversation_groups")
            .column("conversation_group_id", stored("id", Group::id))
            .column("service_id", Group::serviceId)
            .column("is_system", isBuiltIn(stored("service_id", Group::serviceId)));

    static final List<ViewDefinition<?>> ALL = List.of(SIDES, GROUPS);

    private DialogViews() {}

    /** What {@link StoredSide#state} answers for each signal, each state that a side was left in, and expiry or none. */
    private static Term<TimedSide> state(Function<DialogState, String> shown) {
        return when(isNull(SIGNAL), state(null, shown), cases(SIGNAL, Signal.class, signal -> state(signal, shown)));
    }

    private static Term<TimedSide> state(@Nullable Signal signal, Function<DialogState, String> shown) {
        return cases(
                LEFT_IN,
                DialogState.class,
                left -> either(
                        hasCome(EXPIRY),
                        shown.apply(StoredSide.state(left, signal, true)),
                        shown.apply(StoredSide.state(left, signal, false))));
    }

    private static Term<TimedSide> side(String column, Function<StoredSide, @Nullable Object> reader) {
        return stored(column, row -> reader.apply(row.side));
    }

    private static Term<TimedSide> terms(String column, Function<StoredSide.Terms, Object> reader) {
        return side(column, side -> reader.apply(side.terms()));
    }
}
