package io.github.uidkit.quarkus;

import io.github.uidkit.hibernate.GeneratedUid;
import io.quarkus.hibernate.orm.panache.PanacheEntityBase;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;

/** It has a key, a serial and a gap-free number. */
@Entity
public class Invoice extends PanacheEntityBase {
    @Id
    @GeneratedUid
    public Long id;

    @GeneratedUid("order-no")
    public String orderNo;

    @GeneratedUid("invoice-no")
    public String invoiceNo;

    public String words;
}
