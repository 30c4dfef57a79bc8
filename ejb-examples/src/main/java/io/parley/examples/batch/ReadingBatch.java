package io.parley.examples.batch;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.UUID;

/** The readings that one transaction has added up. */
@Entity
@Table(name = "batch_of_readings")
public class ReadingBatch {
    @Id
    @Column(length = 36)
    private String id = UUID.randomUUID().toString();

    @Column(nullable = false)
    private int readings;

    @Column(name = "watt_hours")
    private long wattHours;

    @Column(name = "drained_at", nullable = false)
    private LocalDateTime drainedAt = LocalDateTime.now(ZoneOffset.UTC);

    protected ReadingBatch() {}

    ReadingBatch(int readings, long wattHours) {
        this.readings = readings;
        this.wattHours = wattHours;
    }
}
