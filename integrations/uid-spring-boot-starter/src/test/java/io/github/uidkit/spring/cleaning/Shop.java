package io.github.uidkit.spring.cleaning;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.util.Map;
import org.flywaydb.core.Flyway;
import org.hibernate.SessionFactory;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.DynamicPropertyRegistry;

/** An application with a time-based key, a segment and a serial. Its reservations are short, so that each soon needs the store. */
@SpringBootConfiguration
@EnableAutoConfiguration
class Shop {
    @Entity(name = "sale")
    static class Sale {
        @Id
        @Uid
        Long id;

        @Uid("customer")
        Integer customer;

        @Uid("number")
        String number;
    }

    static void configure(DynamicPropertyRegistry properties, Address database) {
        Map.of(
                        "spring.datasource.url",
                        database.url(),
                        "spring.datasource.username",
                        database.user(),
                        "spring.datasource.password",
                        database.password(),
                        "uid.worker.lease",
                        "2s",
                        "uid.max-ahead",
                        "0s",
                        "uid.generators.customer.type",
                        "segment",
                        "uid.generators.customer.step",
                        "2",
                        "uid.generators.customer.max-step",
                        "2",
                        "uid.generators.number.type",
                        "serial",
                        "uid.generators.number.pattern",
                        "S{0+}")
                .forEach((key, value) -> properties.add(key, () -> value));
    }

    static Flyway flyway(Address database) {
        return Flyway.configure()
                .dataSource(database.url(), database.user(), database.password())
                .locations("classpath:migrations/shop")
                .cleanDisabled(false)
                .load();
    }

    static Address migrated(Kind kind) {
        Address database = kind.fresh();
        flyway(database).migrate();
        return database;
    }

    /** What the usual cleaners do: they ask for every table, and know nothing of UidKit. */
    static void truncate(Address database) {
        database.sql(
                database
                        .sql("SELECT table_name FROM information_schema.tables WHERE LOWER(table_schema) = 'public'")
                        .stream()
                        .map(table -> "TRUNCATE TABLE \"" + table + "\"")
                        .toArray(String[]::new));
    }

    static Sale sell(ApplicationContext context) {
        Sale sale = new Sale();
        context.getBean(EntityManagerFactory.class)
                .unwrap(SessionFactory.class)
                .inTransaction(session -> session.persist(sale));
        return sale;
    }
}
