package io.parley.engine.store.views;

/** The pieces of the views' SQL that differ between the databases. */
public interface ViewDialect {
    /**
     * How a database spells small things.
     *
     * @param integer the type to cast a whole number to
     * @param division the operator that divides whole numbers, and drops the remainder
     * @param length the function that counts a text's characters
     * @param joining the format that makes one text of three
     */
    record Words(String integer, String division, String length, String joining) {}

    /** What comes before a view's name. It must also work after a migration. */
    default String createView() {
        return "CREATE VIEW";
    }

    /** Milliseconds since 1970. */
    String now();

    /** The timestamp of an expression in milliseconds since 1970. */
    String time(String millis);

    /** The timestamp that is {@code yyyy-mm-dd hh:mm:ss} in UTC. */
    default String timeLiteral(String utc) {
        return "TIMESTAMP '" + utc + "'";
    }

    /** The type that {@link io.parley.engine.model.view.Term.Varchar} stands for. */
    String varchar(int length);

    default Words words() {
        return new Words("INTEGER", "/", "LENGTH", "%s || %s || %s");
    }

    /** The body of the message in the row {@code r}. Unless the database can put pieces together, a long one is NULL. */
    default String wholeBody() {
        return "r.body";
    }

    /**
     * What {@link io.parley.engine.model.Handles#messageId} gives for the row {@code r}, which has the
     * {@code sequence_number} and the {@code handle} of one side. It is NULL where the database cannot work that out.
     *
     * @param sent the condition under which the other side is the receiver
     */
    String messageId(String sent);
}
