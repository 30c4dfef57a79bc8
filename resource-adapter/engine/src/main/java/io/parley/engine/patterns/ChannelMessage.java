package io.parley.engine.patterns;

import io.parley.engine.dialog.Operation;
import io.parley.engine.model.Group;
import io.parley.engine.model.Payload;

/** One message for one channel, with the group of the dialog that it takes. */
record ChannelMessage(ChannelAddress address, Group lane, Payload payload) {
    static ChannelMessage of(Operation op, ChannelAddress address, Payload payload) {
        return new ChannelMessage(address, address.lane(op.catalog(), payload.key()), payload);
    }

    boolean isKeyed() {
        return payload.key() != null;
    }
}
