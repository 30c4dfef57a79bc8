package io.parley.adoption.shop;

/** Has everything. */
public class Stock {
    Reservation hold(Reservation wanted) {
        wanted.held = true;
        return wanted;
    }
}
