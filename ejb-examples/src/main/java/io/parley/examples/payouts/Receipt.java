package io.parley.examples.payouts;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** The bank's word for a payout. No key forbids a second row for one, so a repeat would show. */
@Entity(name = "PayoutReceipt")
@Table(name = "payouts_receipt")
public class Receipt {
    @Id
    @Column(length = 36)
    private String id = UUID.randomUUID().toString();

    @Column(nullable = false)
    private String payout = "";

    @Column(nullable = false)
    private String booking = "";

    @Column(name = "paid_at", nullable = false)
    private LocalDateTime paidAt = LocalDateTime.now(ZoneOffset.UTC);

    protected Receipt() {}

    Receipt(String payout, String booking) {
        this.payout = payout;
        this.booking = booking;
    }
}
