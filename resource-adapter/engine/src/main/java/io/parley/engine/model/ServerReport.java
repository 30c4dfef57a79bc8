package io.parley.engine.model;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What one running server is doing. Times are by the broker's clock, and 0 for never. */
public record ServerReport(
        Identity server,
        List<Reading> queues,
        List<Task> tasks,
        List<Hold> holds,
        List<Peer> connections,
        List<Passing> forwarded,
        List<Refused> refusals,
        List<Stall> stalls) {
    /** A server that has not reported for this long is taken to have gone. */
    public static final long SILENCE_MILLIS = 15_000;

    private static final int MAX_TEXT = 2000;

    /**
     * The server itself.
     *
     * @param poolSize the most connections that its datasource gives; 0 if that is not known
     * @param endpointTrouble why it is not listening for other brokers although it should be
     */
    public record Identity(
            UUID id,
            String name,
            long startedAt,
            int poolSize,
            @Nullable String endpointTrouble) {}

    /**
     * Its part in one queue.
     *
     * @param programs the service programs' classes; empty if it has none for the queue
     * @param waiting how many of the application's threads wait in RECEIVE
     */
    public record Reading(
            int queueId,
            String programs,
            int maxReaders,
            int waiting,
            long enqueued,
            long received,
            long polledAt,
            long emptyAt,
            long activatedAt) {
        public Reading {
            programs = storable(programs);
        }
    }

    /** A reader at work. */
    public record Task(int queueId, long threadId, String program, long startedAt) {
        public Task {
            program = storable(program);
        }
    }

    /** A group that an open transaction holds, and since when that has held any. */
    public record Hold(int queueId, UUID groupId, String thread, long since) {
        public Hold {
            thread = storable(thread);
        }
    }

    /** A connection to another broker. The certificate's number is 0 if it showed none that is known here. */
    public record Peer(
            long id,
            String address,
            boolean accepted,
            UUID broker,
            boolean encrypted,
            int certificateId,
            String principals,
            long loginAt,
            long activeAt,
            long packetsSent,
            long bytesSent,
            long packetsReceived,
            long bytesReceived,
            boolean sendHeld,
            boolean receiveHeld) {
        public Peer {
            address = storable(address);
            principals = storable(principals);
        }
    }

    /** A packet that it holds for forwarding. */
    public record Passing(
            UUID conversation,
            boolean fromInitiator,
            String fromService,
            String toService,
            UUID fromBroker,
            @Nullable UUID toBroker,
            String nextAddress,
            long sequence,
            int fragment,
            int hopsRemaining,
            long sentAt) {
        public Passing {
            fromService = storable(fromService);
            toService = storable(toService);
            nextAddress = storable(nextAddress);
        }
    }

    /** The last time that another broker's login or message was refused for one reason. */
    public record Refused(int number, String reason, String peer, long at) {
        public Refused {
            reason = storable(reason);
            peer = storable(peer);
        }
    }

    static String storable(String text) {
        return (text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) : text).replace('\0', '\uFFFD');
    }
}
