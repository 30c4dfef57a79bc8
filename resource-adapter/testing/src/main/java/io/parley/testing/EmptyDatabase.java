package io.parley.testing;

/** The empty database of one test. */
interface EmptyDatabase extends AutoCloseable {
    String url();

    /** The application may create anything in it. */
    default void markChanged() {}

    @Override
    void close();
}
