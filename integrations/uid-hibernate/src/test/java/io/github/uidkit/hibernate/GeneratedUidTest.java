package io.github.uidkit.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.hibernate.Factories.Saving;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.lang.reflect.Type;
import java.util.UUID;
import org.h2.jdbcx.JdbcConnectionPool;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.IdGeneratorType;
import org.hibernate.annotations.TenantId;
import org.hibernate.cfg.Configuration;
import org.hibernate.context.spi.CurrentTenantIdentifierResolver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain Hibernate, with no Spring. */
class GeneratedUidTest {
    private final Address database = Kind.H2.fresh();

    @Entity(name = "note")
    static class Note {
        @Id
        @GeneratedUid
        Long id;

        @GeneratedUid
        UUID trace;

        String words;
    }

    @Entity(name = "bill")
    static class Bill {
        @Id
        @GeneratedUid
        Long id;

        @GeneratedUid("bill")
        String number;

        Stamp stamp = new Stamp();
        String words;
    }

    @Embeddable
    static class Stamp {
        @GeneratedUid
        Long code;
    }

    @Entity(name = "receipt")
    static class Receipt {
        @Id
        @GeneratedUid
        Long id;

        @GeneratedUid(value = "bill", key = "tenant")
        String number;

        @TenantId
        String tenant;
    }

    @Entity(name = "event")
    static class Event {
        @Id
        @GeneratedUid
        UUID id;
    }

    private SessionFactory bills(String more) {
        return Factories.open(
                database, Bill.class, "uid.generators.bill.type=serial", "uid.generators.bill.pattern=B{0+}", more);
    }

    @ParameterizedTest
    @EnumSource
    void entityIsFilledWithNoSetting(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Note.class)) {
            Note note = saving.save(factory, new Note());

            assertThat(note.id).isGreaterThan(1L << 53);
            assertThat(database.sql("SELECT trace FROM note WHERE id = " + note.id))
                    .containsExactly(note.trace.toString());
        }
    }

    /** Hibernate 7.4.1, which Spring Boot 4.1.0 has, fails to start otherwise. */
    @Test
    void generatorNamesItsAnnotationAmongItsOwnInterfaces() {
        assertThat(GeneratedUid.class
                        .getAnnotation(IdGeneratorType.class)
                        .value()
                        .getGenericInterfaces())
                .extracting(Type::getTypeName)
                .contains("org.hibernate.generator.AnnotationBasedGenerator<java.lang.annotation.Annotation>");
    }

    @Test
    void generatorsCloseWithTheFactory() {
        SessionFactory factory = Factories.open(database, Note.class);
        String held = "SELECT COUNT(*) FROM uid_worker_node WHERE owner <> ''";
        assertThat(database.sql(held)).containsExactly("1");

        factory.close();

        assertThat(database.sql(held)).containsExactly("0");
    }

    @Test
    void misspeltSettingStopsTheStart() {
        assertThatThrownBy(() -> Factories.open(database, Note.class, "uid.tyep=segment"))
                .hasStackTraceContaining("Did you mean uid.type?");
    }

    @Test
    void plainUuidsNeedNoStore() {
        try (SessionFactory factory = Factories.open(database, Event.class)) {
            assertThat(Saving.PERSIST.save(factory, new Event()).id.version()).isEqualTo(7);
        }
        assertThat(database.sql("SELECT table_name FROM information_schema.tables WHERE table_name LIKE 'UID%'"))
                .isEmpty();
    }

    @Test
    void factoryThatIsTurnedOffRefusesToInsert() {
        try (SessionFactory factory = Factories.open(database, Note.class, "uid.enabled=false")) {
            assertThatThrownBy(() -> Saving.PERSIST.save(factory, new Note())).hasMessageContaining("uid.enabled");
        }
    }

    @ParameterizedTest
    @EnumSource
    void gapFreeNumberComesBackAfterARollback(Saving saving) {
        try (SessionFactory factory = bills("uid.generators.bill.gap-free=true")) {
            Bill dropped = new Bill();
            try (Session session = factory.openSession()) {
                session.beginTransaction();
                session.persist(dropped);
                session.getTransaction().rollback();
            }

            saving.save(factory, new Bill());
            saving.save(factory, dropped);

            assertThat(database.sql("SELECT number FROM bill ORDER BY id")).containsExactly("B1", "B2");
        }
    }

    @Test
    void fullPoolIsNotReportedAsADatabaseThatIsDown() {
        JdbcConnectionPool pool = JdbcConnectionPool.create(database.url(), database.user(), database.password());
        Configuration configuration = new Configuration()
                .addAnnotatedClass(Note.class)
                .setProperty("uid.type", "counter")
                .setProperty("uid.timeout", "1s");
        configuration.getProperties().put("hibernate.connection.datasource", pool);
        try (SessionFactory factory = configuration.buildSessionFactory()) {
            pool.setMaxConnections(1);

            assertThatThrownBy(() -> Saving.PERSIST.save(factory, new Note()))
                    .hasMessageContainingAll("pool is full", "uid.store.url")
                    .hasMessageNotContaining("up and reachable");
        } finally {
            pool.dispose();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void hqlInsertFillsEachRowAnewEveryTime(boolean gapFree) {
        try (SessionFactory factory = bills("uid.generators.bill.gap-free=" + gapFree)) {
            for (int i = 0; i < 2; i++) {
                factory.inTransaction(
                        session -> session.createMutationQuery("insert into bill (words) values (:w), ('b')")
                                .setParameter("w", "a")
                                .executeUpdate());
            }
        }
        assertThat(database.sql("SELECT words || number FROM bill ORDER BY id"))
                .containsExactly("aB1", "bB2", "aB3", "bB4");
    }

    @Test
    void hqlInsertKeepsWhatItIsGiven() {
        try (SessionFactory factory = bills("uid.generators.bill.gap-free=false")) {
            factory.inTransaction(
                    session -> session.createMutationQuery("insert into bill (id, number) values (7L, 'mine')")
                            .executeUpdate());
        }
        assertThat(database.sql("SELECT id || number FROM bill")).containsExactly("7mine");
    }

    @ParameterizedTest
    @EnumSource
    void tenantIsTheKeyOfASeries(Saving saving) {
        try (SessionFactory factory = Factories.open(
                database,
                Receipt.class,
                "hibernate.tenant_identifier_resolver=" + Acme.class.getName(),
                "uid.generators.bill.type=serial",
                "uid.generators.bill.pattern={key}-{0+}")) {
            assertThat(saving.save(factory, new Receipt()).number).isEqualTo("acme-1");
        }
    }

    /** It is a raw type, since Hibernate 6.2's has no parameter. */
    @SuppressWarnings("rawtypes")
    public static class Acme implements CurrentTenantIdentifierResolver {
        @Override
        public String resolveCurrentTenantIdentifier() {
            return "acme";
        }

        @Override
        public boolean validateExistingCurrentSessions() {
            return false;
        }
    }
}
