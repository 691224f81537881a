package io.github.uidkit.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.hibernate.Factories.Saving;
import io.github.uidkit.hibernate.KeyShapesTest.OrderId;
import io.github.uidkit.hibernate.KeyShapesTest.Purchase;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.io.Serializable;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What needs Hibernate 6.6 or later. */
class NewerHibernateTest {
    private final Address database = Kind.H2.fresh();

    @Entity(name = "bill")
    static class Bill {
        @Id
        @GeneratedUid
        Long id;

        @GeneratedUid("bill")
        String number;
    }

    @Embeddable
    record PartKey(int shop, @GeneratedUid Long id) implements Serializable {}

    @Entity(name = "part")
    static class Part {
        @EmbeddedId
        PartKey key = new PartKey(7, null);
    }

    @Entity(name = "parcel")
    static class Parcel {
        @Id
        Long id;

        GeneratedUidTest.Stamp stamp;
    }

    private SessionFactory bills(boolean gapFree) {
        return Factories.open(
                database,
                Bill.class,
                "uid.generators.bill.type=serial",
                "uid.generators.bill.pattern=B{0+}",
                "uid.generators.bill.gap-free=" + gapFree);
    }

    private static void upsert(SessionFactory factory) {
        Bill bill = new Bill();
        bill.id = 7L;
        Factories.stateless(factory, session -> session.upsert(bill));
    }

    @Test
    void upsertFillsTheOtherColumns() {
        try (SessionFactory factory = bills(false)) {
            upsert(factory);
        }
        assertThat(database.sql("SELECT id || number FROM bill")).containsExactly("7B1");
    }

    @Test
    void upsertTakesNoGapFreeNumber() {
        try (SessionFactory factory = bills(true)) {
            assertThatThrownBy(() -> upsert(factory)).hasMessageContainingAll("Bill.number", "Call insert");
        }
    }

    @Test
    void insertThatMayBeSkippedTakesNoGapFreeNumber() {
        try (SessionFactory factory = bills(true)) {
            assertThatThrownBy(() -> factory.inTransaction(session -> session.createMutationQuery(
                                    "insert into bill (id) values (7) on conflict do nothing")
                            .executeUpdate()))
                    .hasMessageContainingAll("Bill.number", "on conflict");
        }
    }

    @Test
    void typedIdIsFilledByAnHqlInsert() {
        try (SessionFactory factory = Factories.open(database, Purchase.class, "uid.type=segment")) {
            factory.inTransaction(session -> session.createMutationQuery("insert into purchase (words) values ('a')")
                    .executeUpdate());
        }
        assertThat(database.sql("SELECT number FROM purchase")).containsExactly("1");
    }

    @Test
    void typedIdThatAnHqlInsertGivesIsKept() {
        try (SessionFactory factory = Factories.open(database, Purchase.class, "uid.type=segment")) {
            factory.inTransaction(session -> session.createMutationQuery("insert into purchase (id) values (:id)")
                    .setParameter("id", new OrderId(40L))
                    .executeUpdate());
        }
        assertThat(database.sql("SELECT number FROM purchase")).containsExactly("40");
    }

    @Test
    void embeddableIsFilledByAnHqlInsert() {
        try (SessionFactory factory = Factories.open(database, Parcel.class)) {
            factory.inTransaction(session -> session.createMutationQuery("insert into parcel (id) values (1), (2)")
                    .executeUpdate());
        }
        assertThat(database.sql("SELECT COUNT(DISTINCT code) FROM parcel")).containsExactly("2");
    }

    @ParameterizedTest
    @EnumSource
    void partOfAKeyThatIsARecordIsFilled(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Part.class, "uid.type=segment")) {
            assertThat(saving.save(factory, new Part()).key).isEqualTo(new PartKey(7, 1L));
        }
    }
}
