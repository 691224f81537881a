package io.github.uidkit.spring.batches;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Apps;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import java.util.List;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Many entities with serial numbers. Each test has keys of its own. A transaction that has saved 101 holds numbers up to 112. */
class BatchesTest {
    private static final ConfigurableApplicationContext CONTEXT = start();

    @EnableAutoConfiguration
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class App {}

    @Entity(name = "sale")
    static class Sale {
        @Id
        @Uid
        Long id;

        @Uid(value = "receipt", key = "shop")
        String receipt;

        @Uid(value = "invoice", key = "shop")
        String invoice;

        transient String shop;
    }

    interface Repository extends JpaRepository<Sale, Long> {}

    static class Parcel {
        @Uid
        long id;

        @Uid(value = "receipt", key = "id")
        String receipt;
    }

    @Mapper
    interface Sales {
        @Insert("INSERT INTO sale (id, receipt) VALUES (#{id}, #{receipt})")
        void insert(Sale sale);

        @Insert("<script>INSERT INTO sale (id, receipt) VALUES"
                + "<foreach collection='list' item='s' separator=','>(#{s.id}, #{s.receipt})</foreach></script>")
        void insertAll(List<?> list);
    }

    private static ConfigurableApplicationContext start() {
        Address database = Kind.H2.fresh();
        database.sql("CREATE TABLE sale (id BIGINT PRIMARY KEY, receipt VARCHAR(64) UNIQUE, invoice VARCHAR(64))");
        return Apps.start(
                App.class,
                database,
                "spring.jpa.hibernate.ddl-auto=none",
                "uid.generators.receipt.type=serial",
                "uid.generators.receipt.pattern={key}-{0+}",
                "uid.generators.invoice.type=serial",
                "uid.generators.invoice.pattern={key}/{0+}",
                "uid.generators.invoice.gap-free=true");
    }

    @AfterAll
    static void close() {
        CONTEXT.close();
    }

    private static List<Sale> sales(String... shops) {
        return Stream.of(shops).map(BatchesTest::sale).toList();
    }

    private static Sale sale(String shop) {
        Sale sale = new Sale();
        sale.shop = shop;
        return sale;
    }

    private static void inNewTransaction(Runnable work) {
        TransactionTemplate template = new TransactionTemplate(CONTEXT.getBean(PlatformTransactionManager.class));
        template.setPropagationBehavior(TransactionDefinition.PROPAGATION_REQUIRES_NEW);
        template.executeWithoutResult(status -> work.run());
    }

    /** Saves sales one at a time, through the library that the shop's name begins with, and returns the last. */
    private static Sale save(String shop, int count) {
        EntityManager entities =
                SharedEntityManagerCreator.createSharedEntityManager(CONTEXT.getBean(EntityManagerFactory.class));
        List<Sale> all = Stream.generate(() -> sale(shop)).limit(count).toList();
        all.forEach(shop.startsWith("jpa") ? entities::persist : CONTEXT.getBean(Sales.class)::insert);
        return all.get(count - 1);
    }

    private static String nextReceipt(String shop) {
        return CONTEXT.getBean(Uids.class).serial("receipt").next(shop);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpa1", "mybatis1"})
    void longTransactionTakesAhead(String shop) {
        inNewTransaction(() -> save(shop, 105));
        assertThat(nextReceipt(shop)).isEqualTo(shop + "-113");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpa2", "mybatis2"})
    void shortTransactionsLeaveNoGap(String shop) {
        inNewTransaction(() -> save(shop, 60));
        inNewTransaction(() -> save(shop, 60));
        assertThat(nextReceipt(shop)).isEqualTo(shop + "-121");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpa3", "mybatis3"})
    void innerTransactionLeavesTheOutersNumbersAlone(String shop) {
        inNewTransaction(() -> {
            // The outer transaction must not lock the gap-free series that the inner one needs.
            Stream.generate(() -> sale(shop)).limit(101).forEach(sale -> saveWithOwnInvoice(sale, shop));
            inNewTransaction(() -> assertThat(save(shop, 1).receipt).isEqualTo(shop + "-113"));
            assertThat(save(shop, 1).receipt).isEqualTo(shop + "-102");
        });
    }

    private static void saveWithOwnInvoice(Sale sale, String shop) {
        sale.invoice = "none";
        if (shop.startsWith("jpa")) {
            SharedEntityManagerCreator.createSharedEntityManager(CONTEXT.getBean(EntityManagerFactory.class))
                    .persist(sale);
        } else {
            CONTEXT.getBean(Sales.class).insert(sale);
        }
    }

    @Test
    void sessionsNextTransactionStartsAfresh() {
        EntityManager session = CONTEXT.getBean(EntityManagerFactory.class).createEntityManager();
        Sale later = sale("session");
        session.getTransaction().begin();
        Stream.generate(() -> sale("session")).limit(101).forEach(session::persist);
        session.getTransaction().commit();
        session.getTransaction().begin();
        session.persist(later);
        session.getTransaction().commit();
        session.close();
        assertThat(later.receipt).isEqualTo("session-113");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpa4", "mybatis4"})
    void gapFreeSeriesNeverTakesAhead(String shop) {
        inNewTransaction(() -> save(shop, 105));
        inNewTransaction(() -> assertThat(save(shop, 1).invoice).isEqualTo(shop + "/106"));
    }

    @Test
    void listIsNumberedInOrderWithinEachKey() {
        List<Sale> list = sales("a", "b", "a", "a", "b");
        list.get(2).id = 7L;
        inNewTransaction(() -> CONTEXT.getBean(Sales.class).insertAll(list));
        assertThat(list)
                .extracting(sale -> sale.receipt + " " + sale.invoice)
                .containsExactly("a-1 a/1", "b-1 b/1", "a-2 a/2", "a-3 a/3", "b-2 b/2");
    }

    /** Taken one at a time, 105 numbers would leave a gap up to 112. */
    @Test
    void saveAllTakesJustWhatItsNewEntitiesNeed() {
        Sale stored = CONTEXT.getBean(Repository.class).save(sale("all"));
        stored.receipt = null;
        List<Sale> list = Stream.concat(
                        Stream.of(stored, sale("other")),
                        Stream.generate(() -> sale("all")).limit(105))
                .toList();
        CONTEXT.getBean(Repository.class).saveAll(list);
        assertThat(List.of(list.get(2).receipt, list.get(106).receipt, nextReceipt("all"), nextReceipt("other")))
                .containsExactly("all-2", "all-106", "all-107", "other-2");
    }

    @Test
    void rollbackEmptiesAWholeList() {
        List<Sale> list = sales("c", "c", "c");
        CONTEXT.getBean(TransactionTemplate.class).executeWithoutResult(status -> {
            CONTEXT.getBean(Sales.class).insertAll(list);
            status.setRollbackOnly();
        });
        assertThat(list).allMatch(sale -> sale.id == null && sale.receipt == null && sale.invoice == null);
    }

    @Test
    void keyMayBeAFieldThatWasJustFilled() {
        List<Parcel> list = List.of(new Parcel(), new Parcel());
        CONTEXT.getBean(Sales.class).insertAll(list);
        assertThat(list).allMatch(parcel -> parcel.receipt.equals(parcel.id + "-1"));
    }
}
