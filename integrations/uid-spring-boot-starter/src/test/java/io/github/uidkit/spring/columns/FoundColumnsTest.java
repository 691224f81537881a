package io.github.uidkit.spring.columns;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Apps;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.annotation.Bean;

/** The starter finds the columns that {@code @Id @Uid} fills, with no key. This runs on each Boot line that has the annotation. */
class FoundColumnsTest {
    private final Address database = Kind.H2.fresh();

    @EnableAutoConfiguration
    static class App {}

    /** Asks for a generator before Spring builds the persistence unit. */
    @EnableAutoConfiguration
    static class EarlyApp {
        @Bean
        static BeanPostProcessor early(ObjectProvider<Uids> uids) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessBeforeInitialization(Object bean, String name) {
                    if (name.equals("entityManagerFactory")) {
                        uids.getObject();
                    }
                    return bean;
                }
            };
        }
    }

    @Entity(name = "OrderLine")
    static class OrderLine {
        @Id
        @Uid
        Long lineId;
    }

    @Entity(name = "Customer")
    @Table(name = "client")
    static class Customer {
        @Id
        @Uid("customer-id")
        @Column(name = "client_no")
        Long id;

        @Uid("customer-id")
        Long card;
    }

    private void start(Class<?> application, String... more) {
        Stream<String> usual = Stream.of(
                "uid.generators.customerId.type=segment",
                "spring.main.web-application-type=none",
                "logging.level.org.springframework=off");
        Apps.start(application, database, Stream.concat(usual, Stream.of(more)).toArray(String[]::new))
                .close();
    }

    @ParameterizedTest
    @ValueSource(classes = {App.class, EarlyApp.class})
    void counterOnATableWithKeysStopsTheStart(Class<?> application) {
        database.sql("CREATE TABLE client (client_no BIGINT PRIMARY KEY)", "INSERT INTO client VALUES (77)");
        assertThatThrownBy(() -> start(application)).hasStackTraceContaining("uid.generators.customerId.start=78");
        start(application, "uid.generators.customerId.start=78");
    }

    @Test
    void counterOnAColumnThatIsNoKeyStopsTheStartToo() {
        database.sql(
                "CREATE TABLE client (client_no BIGINT PRIMARY KEY, card BIGINT)",
                "INSERT INTO client VALUES (-1, 77)");
        assertThatThrownBy(() -> start(App.class)).hasStackTraceContaining("client.card has IDs up to 77");
    }

    @Test
    void intKeyStopsTheStartEvenWithTheStoreElsewhere() {
        database.sql("CREATE TABLE order_line (line_id INT PRIMARY KEY)");
        assertThatThrownBy(() -> start(App.class, "uid.store.url=memory"))
                .hasStackTraceContaining("order_line.line_id has the type INTEGER");
    }

    @Test
    void applicationsOwnNamingIsFollowed() {
        database.sql("CREATE TABLE OrderLine (lineId INT PRIMARY KEY)");
        assertThatThrownBy(
                        () -> start(
                                App.class,
                                "spring.jpa.hibernate.naming.physical-strategy=org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl"))
                .hasStackTraceContaining("OrderLine.lineId has the type INTEGER");
    }
}
