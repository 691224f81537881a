package io.github.uidkit.bootbench.rows;

import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;

/** The tutorial's entity, in two forms that store the same columns and differ only in who fills the number. */
@MappedSuperclass
abstract class Purchase {
    @Id
    @Uid
    long id;

    String item = "tea";

    @Entity(name = "plain")
    static class Plain extends Purchase {
        String number = "ORD20261225000001";
    }

    @Entity(name = "numbered")
    static class Numbered extends Purchase {
        @Uid("order-no")
        String number = "";
    }
}
