package io.github.uidkit.spring.statements;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.hibernate.GeneratedUid;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Apps;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.io.Serializable;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.TenantId;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** {@code @Uid} is on the generator of {@code uid-hibernate}, whose own tests go through each of these in full. */
class HibernateFeaturesTest {
    private static Address database;
    private static ConfigurableApplicationContext context;

    @EnableAutoConfiguration
    static class App {}

    @Entity(name = "bill")
    static class Bill {
        @Id
        @Uid
        Long id;

        @Uid("bill")
        String number;

        String words;
    }

    @Entity(name = "receipt")
    static class Receipt {
        @Id
        @Uid
        Long id;

        @Uid(value = "receipt", key = "tenant")
        String number;

        @TenantId
        String tenant;
    }

    @Embeddable
    static class ItemKey implements Serializable {
        @Uid("item")
        Long id;

        int shop = 7;
    }

    @Entity(name = "item")
    static class Item {
        @EmbeddedId
        ItemKey key = new ItemKey();
    }

    @Entity(name = "ticket")
    static class Ticket {
        @Id
        @GeneratedUid("item")
        Long id;
    }

    private static ConfigurableApplicationContext start(Address on) {
        return Apps.start(
                App.class,
                on,
                "spring.jpa.hibernate.ddl-auto=update",
                "spring.jpa.properties.hibernate.tenant_identifier_resolver=" + Acme.class.getName(),
                "uid.generators.item.type=segment",
                "uid.generators.bill.type=serial",
                "uid.generators.bill.pattern=B{0+}",
                "uid.generators.receipt.type=serial",
                "uid.generators.receipt.pattern={key}-{0+}");
    }

    public static class Acme implements CurrentTenantIdentifierResolver<String> {
        @Override
        public String resolveCurrentTenantIdentifier() {
            return "acme";
        }

        @Override
        public boolean validateExistingCurrentSessions() {
            return false;
        }
    }

    @BeforeAll
    static void startOnce() {
        database = Kind.H2.fresh();
        context = start(database);
    }

    @AfterAll
    static void stop() {
        context.close();
    }

    private static SessionFactory hibernate() {
        return context.getBean(EntityManagerFactory.class).unwrap(SessionFactory.class);
    }

    @Test
    void hqlInsertFillsEveryColumn() {
        hibernate()
                .inTransaction(session -> session.createMutationQuery("insert into bill (words) values ('hql')")
                        .executeUpdate());

        assertThat(database.sql("SELECT number FROM bill WHERE words = 'hql' AND id > 0"))
                .singleElement()
                .asString()
                .startsWith("B");
    }

    @Test
    void upsertFillsTheOtherColumns() {
        Bill bill = new Bill();
        bill.id = 7L;
        hibernate().inStatelessTransaction(session -> session.upsert(bill));

        assertThat(database.sql("SELECT number FROM bill WHERE id = 7"))
                .singleElement()
                .asString()
                .startsWith("B");
    }

    @Test
    void generatedUidTakesFromTheStartersGenerators() {
        Ticket ticket = new Ticket();
        hibernate().inTransaction(session -> session.persist(ticket));

        assertThat(context.getBean(UidCounter.class).getUID()).isEqualTo(ticket.id + 1);
    }

    @Test
    void tenantIsTheKeyOfASeries() {
        hibernate().inTransaction(session -> session.persist(new Receipt()));

        assertThat(database.sql("SELECT number FROM receipt")).containsExactly("acme-1");
    }

    @Test
    void counterThatWouldOverwriteARowWithACompositeKeyIsRefused() {
        Address used = Kind.H2.fresh();
        used.sql("CREATE TABLE item (id BIGINT, shop INT, PRIMARY KEY (id, shop))", "INSERT INTO item VALUES (1, 7)");

        assertThatThrownBy(() -> start(used).close()).hasStackTraceContaining("item.id has IDs up to 1");
    }
}
