package io.parley.engine.store.derby;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.engine.model.Envelope;
import io.parley.engine.model.Payload;
import io.parley.engine.model.StoredBody;
import io.parley.engine.model.StoredMessage;
import java.util.UUID;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MessageCacheTest {
    private static final int BODY_BYTES = 50_000;
    private static final int MORE_THAN_FIT = 100;

    private final MessageCache cache = new MessageCache((long) MORE_THAN_FIT * BODY_BYTES);
    private final UUID handle = UUID.randomUUID();

    @Test
    void theOldestGoWhenItIsFull() {
        LongStream.range(0, MORE_THAN_FIT).forEach(place -> cache.put(handle, at(place)));

        assertThat(cache.get(handle, 0)).isNull();
        assertThat(cache.get(handle, MORE_THAN_FIT / 10)).isNotNull();
        assertThat(cache.get(handle, MORE_THAN_FIT - 1)).isNotNull();
    }

    @Test
    void whatIsDroppedOrReplacedGivesItsRoomBack() {
        cache.put(handle, at(0));
        LongStream.rangeClosed(1, MORE_THAN_FIT).forEach(place -> {
            cache.put(handle, at(place));
            cache.put(handle, at(place));
            cache.drop(handle, place);
        });

        assertThat(cache.get(handle, 0)).isNotNull();
        assertThat(cache.get(handle, 1)).isNull();
    }

    private static StoredMessage at(long place) {
        var body = new StoredBody(null, null, BODY_BYTES, null, new byte[BODY_BYTES]);
        var payload = new Payload("DEFAULT", body, null, null, 0);
        return new StoredMessage(place, place, StoredMessage.Attempts.NONE, new Envelope(place, 0, payload));
    }
}
