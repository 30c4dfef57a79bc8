package io.parley.engine.store.views;

/** The pieces of the views' SQL that differ between the databases. */
public interface ViewDialect {
    /** What comes before a view's name. It must also work after a migration. */
    String createView();

    /** Milliseconds since 1970. */
    String now();

    /** The timestamp of an expression in milliseconds since 1970. */
    String time(String millis);

    /** The timestamp that is {@code yyyy-mm-dd hh:mm:ss} in UTC. */
    String timeLiteral(String utc);

    /** The type that {@link io.parley.engine.model.view.Term.Varchar} stands for. */
    String varchar(int length);

    /** The body of the message in the row {@code r}. */
    String wholeBody();
}
