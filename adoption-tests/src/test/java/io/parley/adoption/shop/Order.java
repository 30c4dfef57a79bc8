package io.parley.adoption.shop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** An order of one item. */
@Entity
@Table(name = "shop_order")
public class Order {
    @Id
    @Column(name = "order_number")
    private String number;

    private String item;

    protected Order() {}

    Order(String number, String item) {
        this.number = number;
        this.item = item;
    }

    String number() {
        return number;
    }

    Reservation reservation() {
        var reservation = new Reservation();
        reservation.item = item;
        return reservation;
    }
}
