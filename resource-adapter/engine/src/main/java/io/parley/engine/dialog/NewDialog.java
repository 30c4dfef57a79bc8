package io.parley.engine.dialog;

import io.parley.BrokerException;
import io.parley.Dialog;
import io.parley.DialogBuilder;
import io.parley.Message;
import io.parley.ReceivedMessage;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.BuiltIns;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Collects the options of BEGIN DIALOG. */
public final class NewDialog implements DialogBuilder {
    private final Dialogs dialogs;
    private final String fromService;
    private final String toService;
    private String contract = BuiltIns.DEFAULT_CONTRACT;
    private Beginning.Grouping grouping = new Beginning.NewGroup();
    private Duration lifetime = Beginning.MAX_LIFETIME;
    private boolean encrypted = true;
    private @Nullable UUID farBroker;

    public NewDialog(Dialogs dialogs, String fromService, String toService) {
        this.dialogs = dialogs;
        this.fromService = given(fromService, 8421, "initiating service");
        this.toService = given(toService, 8421, "target service");
    }

    @Override
    public DialogBuilder contract(String name) {
        contract = given(name, 8417, "contract");
        return this;
    }

    @Override
    public DialogBuilder lifetime(Duration value) {
        lifetime = given(value, 8406, "lifetime");
        return this;
    }

    @Override
    public DialogBuilder group(UUID id) {
        grouping = new Beginning.GroupWithId(given(id, 8414, "conversation group"));
        return this;
    }

    @Override
    public DialogBuilder groupKey(String key) {
        grouping = new Beginning.GroupWithKey(given(key, 8414, "group key"));
        return this;
    }

    @Override
    public DialogBuilder relatedTo(Dialog dialog) {
        grouping = new Beginning.GroupOf(DialogHandle.handleOf(dialog));
        return this;
    }

    @Override
    public DialogBuilder encryption(boolean required) {
        encrypted = required;
        return this;
    }

    @Override
    public DialogBuilder brokerInstance(UUID brokerId) {
        farBroker = given(brokerId, 8413, "broker instance");
        return this;
    }

    @Override
    public Dialog begin() {
        Beginning.Request request = options();
        return new DialogHandle(dialogs, dialogs.<StoredSide>call(op -> {
            dialogs.permits().requireBeginning(op, fromService, toService, request.contract());
            return Beginning.begin(op, request);
        }));
    }

    @Override
    public CompletionStage<ReceivedMessage> request(Message message, Duration timeout) {
        return dialogs.requests().send(options(), given(message, 8433, "request"), given(timeout, 8410, "time-out"));
    }

    private Beginning.Request options() {
        return new Beginning.Request(fromService, toService, contract, grouping, lifetime, encrypted, farBroker);
    }

    private static <T> T given(@Nullable T value, int number, String what) {
        if (value == null) {
            throw new BrokerException(number, "The " + what + " of a new dialog is null; give one.");
        }
        return value;
    }
}
