package io.github.uidkit.spring.listeners;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Apps;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityListeners;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.Id;
import jakarta.persistence.PrePersist;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;

/** Hibernate names the tables, however early the generators are injected. The table here has a schema and a name of its own. */
class BootstrapModesTest {
    private final Address database = Kind.H2.fresh();

    @EnableAutoConfiguration
    static class App {}

    /** As a servlet filter is, its generator is injected before Spring builds the persistence unit. */
    @EnableAutoConfiguration
    static class EarlyApp {
        @Bean
        static BeanPostProcessor early(ObjectProvider<UidCounter> counter) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessBeforeInitialization(Object bean, String name) {
                    if (name.equals("entityManagerFactory")) {
                        counter.getObject();
                    }
                    return bean;
                }
            };
        }
    }

    record Listener(Uids uids, UidCounter counter) {
        @PrePersist
        void stamp(OrderLine line) {
            line.stamp = counter.getUID();
        }
    }

    @Entity(name = "OrderLine")
    @EntityListeners(Listener.class)
    static class OrderLine {
        @Id
        @Uid
        Long lineId;

        Long stamp;
    }

    private ConfigurableApplicationContext start(Class<?> application, String mode, long start) {
        database.sql(
                "CREATE SCHEMA shop",
                "CREATE TABLE shop.OrderLine (lineId BIGINT PRIMARY KEY, stamp BIGINT)",
                "INSERT INTO shop.OrderLine VALUES (77, 0)");
        return Apps.start(
                application,
                database,
                "uid.type=segment",
                "uid.start=" + start,
                "logging.level.org.springframework=off",
                "spring.data.jpa.repositories.bootstrap-mode=" + mode,
                "spring.jpa.properties.hibernate.default_schema=shop",
                "spring.jpa.hibernate.naming.physical-strategy=org.hibernate.boot.model.naming.PhysicalNamingStrategyStandardImpl");
    }

    static Stream<Arguments> modes() {
        return Stream.of(App.class, EarlyApp.class)
                .flatMap(application ->
                        Stream.of("default", "deferred", "lazy").map(mode -> Arguments.of(application, mode)));
    }

    @ParameterizedTest
    @MethodSource("modes")
    void counterThatWouldRepeatAKeyIsRefused(Class<?> application, String mode) {
        assertThatThrownBy(() -> start(application, mode, 1))
                .hasStackTraceContaining("shop.OrderLine.lineId has IDs up to 77");
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "deferred"})
    void listenerTakesIdsFromTheGeneratorThatItWasGiven(String mode) {
        try (ConfigurableApplicationContext context = start(EarlyApp.class, mode, 100);
                EntityManager manager =
                        context.getBean(EntityManagerFactory.class).createEntityManager()) {
            OrderLine line = new OrderLine();
            manager.persist(line);

            assertThat(List.of(line.lineId, line.stamp)).containsExactlyInAnyOrder(100L, 101L);
        }
    }
}
