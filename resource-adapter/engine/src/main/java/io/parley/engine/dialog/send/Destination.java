package io.parley.engine.dialog.send;

import io.parley.BrokerError;
import io.parley.engine.model.StoredSide;
import io.parley.engine.model.definition.Service;
import io.parley.engine.routing.NextHop;

/** Where a side's next message goes. */
public sealed interface Destination {
    /** To the peer's side, which is in this broker. */
    record Peer(StoredSide side) implements Destination {}

    /** To a local service, where it creates the target's side. */
    record NewTarget(Service service) implements Destination {}

    /** To the transmission queue, for this reason. */
    record Held(String status) implements Destination {}

    /** To the transmission queue, from where the transport takes it. */
    record Remote(NextHop hop) implements Destination {}

    /** Nowhere, ever: the dialog fails with this error. */
    record Gone(BrokerError error) implements Destination {}
}
