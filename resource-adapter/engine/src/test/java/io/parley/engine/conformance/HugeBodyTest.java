package io.parley.engine.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.parley.Body;
import io.parley.OnMessage;
import io.parley.engine.Engine;
import io.parley.engine.activation.Program;
import io.parley.engine.activation.ReaderSettings;
import io.parley.engine.testing.DatabaseKind;
import io.parley.engine.testing.Fork;
import io.parley.engine.testing.OnEachDatabase;
import io.parley.engine.testing.TestDatabase;
import io.parley.engine.testing.TestPlatform;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** A body four times the size of the heap, from a stream of unknown length to a handler. */
@Timeout(900)
class HugeBodyTest {
    private static final int BLOCK = 1 << 20;
    private static final int BLOCKS = Integer.getInteger("parley.test.megabytes", 1024);

    @ParameterizedTest
    @OnEachDatabase
    void aGigabytePassesThroughAHeapOf256Megabytes(DatabaseKind kind, @TempDir Path folder) throws Exception {
        try (TestDatabase database =
                kind == DatabaseKind.DERBY ? TestDatabase.at("jdbc:derby:huge;create=true") : kind.newDatabase()) {
            String printed = Fork.run(
                    folder, 0, "-Xmx256m -Dparley.test.megabytes=" + BLOCKS, HugeBodyTest.class, database.url());

            var sent = new CheckedInputStream(body(), new CRC32C());
            assertThat(printed).contains("received " + describe(sent));
        }
    }

    public static void main(String[] arguments) throws Exception {
        TestDatabase database = TestDatabase.at(arguments[0]);
        try (var platform = new TestPlatform(database);
                Engine engine = Engine.start(Conformance.BY_HAND, platform.host())) {
            engine.createConnection().admin().execute(SharedDatabase.DEFINITIONS);
            engine.createConnection()
                    .newDialog("Client", "Server")
                    .contract("Talk")
                    .begin()
                    .send("Note", Body.stream(body()));

            var received = new CompletableFuture<String>();
            engine.activate(ReaderSettings.of(Conformance.SERVER), Program.of(new Object() {
                @OnMessage
                public void handle(InputStream body) {
                    try {
                        received.complete(describe(new CheckedInputStream(body, new CRC32C())));
                    } catch (IOException | RuntimeException | Error e) {
                        received.completeExceptionally(e);
                    }
                }
            }));
            System.out.println("received " + received.get());
        }
    }

    private static String describe(CheckedInputStream stream) throws IOException {
        long length = stream.transferTo(OutputStream.nullOutputStream());
        assertThat(length).isEqualTo((long) BLOCK * BLOCKS);
        return length + " bytes with checksum " + stream.getChecksum().getValue();
    }

    /** Blocks that do not compress, each with its own number. */
    private static InputStream body() {
        var noise = new byte[BLOCK];
        new Random(1).nextBytes(noise);
        var blocks = IntStream.range(0, BLOCKS).iterator();
        return new SequenceInputStream(new java.util.Enumeration<InputStream>() {
            @Override
            public boolean hasMoreElements() {
                return blocks.hasNext();
            }

            @Override
            public InputStream nextElement() {
                return new ByteArrayInputStream(
                        ByteBuffer.wrap(noise).putInt(0, blocks.nextInt()).array());
            }
        });
    }
}
