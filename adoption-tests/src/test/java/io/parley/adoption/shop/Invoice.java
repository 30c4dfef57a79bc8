package io.parley.adoption.shop;

/** A body that binds to XML and to JSON. */
public class Invoice {
    public String customer = "7";

    String customer() {
        return customer;
    }
}
