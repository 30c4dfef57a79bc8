package io.parley.adoption.shop;

/** An order of one item. */
public record Order(String number, String item) {
    Reservation reservation() {
        var reservation = new Reservation();
        reservation.item = item;
        return reservation;
    }
}
