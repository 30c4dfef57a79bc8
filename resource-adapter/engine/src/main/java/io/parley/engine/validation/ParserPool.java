package io.parley.engine.validation;

import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.Supplier;

/** Parsers kept for reuse. A ThreadLocal would keep a redeployed adapter alive through the server's threads. */
final class ParserPool<T> {
    private static final int MAX_IDLE = 16;

    // A parser never forgets a name or shrinks a buffer, so it is retired after this many characters.
    private static final long LIFE = 1 << 20;

    /** One thread's use of a parser. One that is not given back, as after a failure, is simply collected. */
    record Loan<T>(T parser, long charactersRead) {}

    private final Queue<Loan<T>> idle = new ArrayBlockingQueue<>(MAX_IDLE);
    private final Supplier<T> factory;

    ParserPool(Supplier<T> factory) {
        this.factory = factory;
    }

    Loan<T> borrow() {
        Loan<T> loan = idle.poll();
        return loan != null ? loan : new Loan<>(factory.get(), 0);
    }

    void giveBack(Loan<T> loan, long charactersRead) {
        long total = loan.charactersRead + charactersRead;
        if (total < LIFE) {
            idle.offer(new Loan<>(loan.parser, total));
        }
    }
}
