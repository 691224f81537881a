package io.github.uidkit.bootbench.rows;

import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.session.ExecutorType;
import org.apache.ibatis.session.SqlSessionFactory;
import org.mybatis.spring.SqlSessionTemplate;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.transaction.support.TransactionTemplate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Inserts rows with a {@code @Uid} serial and without one. The two take turns, and the median of the rounds counts. */
@Command(name = "rows", description = "Times batch inserts with a @Uid serial and without (under a minute).")
public final class RowsRun implements Callable<Integer> {
    @Option(names = "--rows", description = "Rows in a round; 50,000 by default.")
    int rows = 50_000;

    @Option(names = "--per-transaction", description = "Rows in a transaction; all by default.")
    int perTransaction = Integer.MAX_VALUE;

    @Option(names = "--batch", description = "Rows in a list, or between two flushes; 1,000 by default.")
    int batch = 1000;

    @Option(names = "--rounds", description = "Rounds that count, after as many for warm-up; 5 by default.")
    int rounds = 5;

    @Option(names = "--gap-free", description = "Makes the serial gap-free.")
    boolean gapFree;

    @EnableAutoConfiguration
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class App {}

    interface PlainRepository extends JpaRepository<Purchase.Plain, Long> {}

    interface NumberedRepository extends JpaRepository<Purchase.Numbered, Long> {}

    @Mapper
    interface Purchases {
        @Insert("INSERT INTO plain (id, number, item) VALUES (#{id}, #{number}, #{item})")
        void insert(Purchase purchase);

        @Insert("<script>INSERT INTO plain (id, number, item) VALUES <foreach collection='list' item='p' separator=','>"
                + "(#{p.id}, #{p.number}, #{p.item})</foreach></script>")
        void insertAll(List<Purchase> list);
    }

    @Override
    public Integer call() {
        Address database = Kind.POSTGRESQL.fresh();
        try (ConfigurableApplicationContext context = start(database)) {
            TransactionTemplate transactions = context.getBean(TransactionTemplate.class);
            Table table = new Table(Table.text(rows) + " rows", "Without a serial, ms", "With one, ms", "Ratio");
            ways(context).forEach((label, way) -> {
                List<Double> plain = new ArrayList<>();
                List<Double> numbered = new ArrayList<>();
                for (int round = 0; round < 2 * rounds; round++) {
                    database.sql("TRUNCATE plain, numbered");
                    plain.add(millis(transactions, way, Purchase.Plain::new));
                    database.sql("TRUNCATE plain, numbered");
                    numbered.add(millis(transactions, way, Purchase.Numbered::new));
                }
                table.row(label, median(plain), median(numbered), median(numbered) / median(plain));
            });
        }
        return 0;
    }

    private ConfigurableApplicationContext start(Address database) {
        return new SpringApplicationBuilder(App.class)
                .properties(
                        "spring.main.banner-mode=off",
                        "spring.main.web-application-type=none",
                        "logging.level.root=error",
                        "spring.datasource.url=" + database.url() + "?reWriteBatchedInserts=true",
                        "spring.datasource.username=" + database.user(),
                        "spring.datasource.password=" + database.password(),
                        "spring.jpa.hibernate.ddl-auto=update",
                        "spring.jpa.properties.hibernate.jdbc.batch_size=" + batch,
                        "uid.zone=UTC",
                        "uid.generators.order-no.type=serial",
                        "uid.generators.order-no.pattern=ORD{yyyyMMdd}{000000+}",
                        "uid.generators.order-no.gap-free=" + gapFree)
                .run();
    }

    /** Each way saves one batch. */
    private static Map<String, Consumer<List<Purchase>>> ways(ConfigurableApplicationContext context) {
        EntityManager entities =
                SharedEntityManagerCreator.createSharedEntityManager(context.getBean(EntityManagerFactory.class));
        SqlSessionTemplate batching =
                new SqlSessionTemplate(context.getBean(SqlSessionFactory.class), ExecutorType.BATCH);
        Map<String, Consumer<List<Purchase>>> ways = new LinkedHashMap<>();
        ways.put("JPA, `persist`", purchases -> {
            purchases.forEach(entities::persist);
            entities.flush();
            entities.clear();
        });
        ways.put("JPA, `saveAll`", purchases -> {
            if (purchases.get(0) instanceof Purchase.Plain) {
                context.getBean(PlainRepository.class)
                        .saveAllAndFlush(purchases.stream()
                                .map(Purchase.Plain.class::cast)
                                .toList());
            } else {
                context.getBean(NumberedRepository.class)
                        .saveAllAndFlush(purchases.stream()
                                .map(Purchase.Numbered.class::cast)
                                .toList());
            }
            entities.clear();
        });
        ways.put("MyBatis, one at a time in a batch", purchases -> {
            purchases.forEach(batching.getMapper(Purchases.class)::insert);
            batching.flushStatements();
        });
        ways.put("MyBatis, lists", context.getBean(Purchases.class)::insertAll);
        return ways;
    }

    private double millis(TransactionTemplate transactions, Consumer<List<Purchase>> way, Supplier<Purchase> entity) {
        long began = System.nanoTime();
        for (long done = 0; done < rows; done += perTransaction) {
            long count = Math.min(perTransaction, rows - done);
            transactions.executeWithoutResult(status -> {
                for (long left = count; left > 0; left -= batch) {
                    way.accept(
                            Stream.generate(entity).limit(Math.min(batch, left)).toList());
                }
            });
        }
        return (System.nanoTime() - began) / 1e6;
    }

    private double median(List<Double> withWarmUp) {
        return withWarmUp.stream().skip(rounds).sorted().toList().get(rounds / 2);
    }
}
