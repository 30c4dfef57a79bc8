package io.parley.adoption.shop;

/** The body of a request for stock, and of its answer. */
public class Reservation {
    public String item;
    public boolean held;
}
