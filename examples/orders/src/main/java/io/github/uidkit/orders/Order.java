package io.github.uidkit.orders;

import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import org.jspecify.annotations.Nullable;

/** An order. It needs no column for its time: the key holds it. */
@Entity
@Table(name = "orders")
public class Order {
    @Id
    @Uid
    private @Nullable Long id;

    @Uid("order-no")
    private @Nullable String number;

    private String item;

    /** For Hibernate. */
    protected Order() {
        this("");
    }

    Order(String item) {
        this.item = item;
    }

    public @Nullable Long getId() {
        return id;
    }

    public @Nullable String getNumber() {
        return number;
    }

    public String getItem() {
        return item;
    }
}
