package io.github.uidkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A context in which nothing takes an ID. */
class UnusedTest {
    private final ApplicationContextRunner application = Apps.starter()
            .withClassLoader(new FilteredClassLoader("io.github.uidkit.shardingsphere"))
            .withPropertyValues("uid.generators.customer.type=segment");

    @Test
    void itStartsWithNoStore() {
        application.run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void itStartsOnADatabaseThatItMayOnlyRead() {
        Address database = Kind.H2.fresh();
        database.sql("CREATE USER reader PASSWORD 'reader'");

        application
                .withBean(DataSource.class, () -> new DriverManagerDataSource(database.url(), "reader", "reader"))
                .run(context -> assertThat(context).hasNotFailed());
    }

    @Test
    void generatorThatIsLookedUpLaterStartsThen() {
        application
                .withPropertyValues("uid.store.url=memory")
                .run(context ->
                        assertThat(context.getBean(UidCounter.class).getUID()).isEqualTo(1));
    }

    @Test
    void beanThatInjectsTheGeneratorsMakesTheStoreNecessary() {
        record Service(Uids uids) {}

        application
                .withBean(Service.class)
                .run(context -> assertThat(context).getFailure().hasStackTraceContaining("has no store"));
    }
}
