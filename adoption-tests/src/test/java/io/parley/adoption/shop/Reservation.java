package io.parley.adoption.shop;

/** The body of a request for stock, and of its answer. */
public class Reservation {
    public String item;

    /** Only the answer has it. */
    public Boolean held;
}
