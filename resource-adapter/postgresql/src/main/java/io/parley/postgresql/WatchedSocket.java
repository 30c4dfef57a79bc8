package io.parley.postgresql;

import java.io.FilterInputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A socket that tells since when a thread has been waiting on it. */
final class WatchedSocket extends Socket {
    /** A long write goes in pieces, so that a slow network shows progress. */
    private static final int PIECE = 64 * 1024;

    /** One read or write that has not returned. */
    record Wait(Thread thread, long since) {
        boolean exceeds(Duration limit) {
            return System.nanoTime() - since > limit.toNanos();
        }

        /** A thread that waits for a NOTIFY has asked nothing, so no answer is overdue. */
        boolean isForAnswer() {
            return Arrays.stream(thread.getStackTrace())
                    .noneMatch(frame -> frame.getMethodName().equals("getNotifications"));
        }
    }

    private interface Transfer {
        int run() throws IOException;
    }

    private volatile @Nullable Wait wait;
    private volatile long lastUse = System.nanoTime();
    private volatile boolean givenUp;

    Optional<Wait> currentWait() {
        return Optional.ofNullable(wait);
    }

    boolean isUnusedFor(Duration period) {
        return wait == null && System.nanoTime() - lastUse > period.toNanos();
    }

    /** Makes the waiting thread fail, with the reason. */
    void giveUp() {
        givenUp = true;
        try {
            close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }

    @Override
    public InputStream getInputStream() throws IOException {
        return new FilterInputStream(super.getInputStream()) {
            @Override
            public int read() throws IOException {
                return watch(in::read);
            }

            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                return watch(() -> in.read(bytes, offset, length));
            }
        };
    }

    @Override
    public OutputStream getOutputStream() throws IOException {
        return new FilterOutputStream(super.getOutputStream()) {
            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; ) {
                    int from = offset + done;
                    int count = Math.min(PIECE, length - done);
                    done += watch(() -> {
                        out.write(bytes, from, count);
                        return count;
                    });
                }
            }
        };
    }

    private int watch(Transfer transfer) throws IOException {
        var begun = new Wait(Thread.currentThread(), System.nanoTime());
        lastUse = begun.since();
        wait = begun;
        try {
            return transfer.run();
        } catch (SocketException e) {
            throw givenUp ? new IOException("The connection to PostgreSQL went silent, and was given up", e) : e;
        } finally {
            wait = null;
        }
    }
}
