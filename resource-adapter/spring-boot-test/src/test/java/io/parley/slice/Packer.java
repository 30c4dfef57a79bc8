package io.parley.slice;

import io.parley.OnMessage;
import io.parley.QueueReader;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceContext;
import org.springframework.stereotype.Component;

@Component
@QueueReader("Parcels")
public class Packer {
    @PersistenceContext
    EntityManager db;

    @OnMessage
    public void pack(String label) {
        var parcel = new Parcel();
        parcel.label = label;
        db.persist(parcel);
    }
}
