package io.parley.examples.orders;

import jakarta.xml.bind.annotation.XmlAccessType;
import jakarta.xml.bind.annotation.XmlAccessorType;
import jakarta.xml.bind.annotation.XmlRootElement;

/** The XML of a request for stock, and of its answer. */
@XmlRootElement(name = "reservation")
@XmlAccessorType(XmlAccessType.FIELD)
public class StockRequest {
    String order = "";
    String item = "";
    int quantity;
    boolean held;

    StockRequest() {}

    StockRequest(String order, String item, int quantity) {
        this.order = order;
        this.item = item;
        this.quantity = quantity;
    }
}
