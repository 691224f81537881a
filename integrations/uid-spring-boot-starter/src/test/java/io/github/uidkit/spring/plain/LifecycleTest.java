package io.github.uidkit.spring.plain;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Server;
import io.github.uidkit.spring.Apps;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** Whole applications on PostgreSQL. */
@Timeout(120)
class LifecycleTest {
    private final HttpClient http = HttpClient.newHttpClient();

    @EnableAutoConfiguration
    @Import(Slow.class)
    static class App {}

    @RestController
    static class Slow {
        final CountDownLatch entered = new CountDownLatch(1);
        final CountDownLatch draining = new CountDownLatch(1);
        private final UidGenerator generator;

        Slow(UidGenerator generator) {
            this.generator = generator;
        }

        @GetMapping("/slow")
        long slow() throws InterruptedException {
            entered.countDown();
            draining.await();
            return generator.getUID();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"com.zaxxer.hikari.HikariDataSource", "org.apache.tomcat.jdbc.pool.DataSource"})
    @Tag("full")
    void poolOfOneInsideATransactionThatRollsBack(String pool) {
        Address database = Kind.POSTGRESQL.fresh();
        database.sql("CREATE TABLE work (id INT)");
        try (ConfigurableApplicationContext context = Apps.start(
                App.class,
                database,
                "spring.datasource.type=" + pool,
                "spring.datasource.hikari.maximum-pool-size=1",
                "spring.datasource.tomcat.max-active=1",
                "spring.datasource.tomcat.initial-size=1",
                "uid.generators.flake.type=snowflake",
                "uid.generators.segment.type=segment",
                "uid.generators.segment.step=2",
                "uid.generators.counter.type=counter",
                "uid.generators.serial.type=serial",
                "uid.generators.serial.pattern={0000}",
                "uid.generators.uuid.type=uuid")) {
            Uids uids = context.getBean(Uids.class);
            List<Supplier<Object>> types = List.of(
                    uids.generator()::getUID,
                    uids.generator("flake")::getUID,
                    uids.counter("segment")::getUID,
                    uids.counter("counter")::getUID,
                    uids.serial("serial")::next,
                    uids.uuids("uuid")::next);
            for (Supplier<Object> type : types) {
                List<Object> ids = new ArrayList<>();
                for (int round = 0; round < 2; round++) {
                    new TransactionTemplate(context.getBean(PlatformTransactionManager.class))
                            .executeWithoutResult(transaction -> {
                                context.getBean(JdbcTemplate.class).update("INSERT INTO work VALUES (1)");
                                Stream.generate(type).limit(50).forEach(ids::add);
                                transaction.setRollbackOnly();
                            });
                }
                assertThat(ids).hasSize(100).doesNotHaveDuplicates();
            }
            assertThat(database.sql("SELECT id FROM work")).isEmpty();
        }
    }

    @Test
    @Tag("full")
    void startsAfterFlywayWhichWantsAnEmptySchema() {
        Address database = Kind.POSTGRESQL.fresh();
        try (ConfigurableApplicationContext context = Apps.start(
                App.class,
                database,
                "spring.flyway.enabled=true",
                "spring.flyway.locations=classpath:migrations/flyway")) {
            assertThat(context.getBean(UidGenerator.class).getUID()).isPositive();
            assertThat(database.sql("SELECT count(*) FROM migrated")).containsExactly("0");
        }
    }

    @Test
    @Tag("full")
    void startsAfterLiquibaseWhichCreatesItsTables() {
        try (ConfigurableApplicationContext context = Apps.start(
                App.class,
                Kind.POSTGRESQL.fresh(),
                "uid.store.create-schema=false",
                "spring.liquibase.enabled=true",
                "spring.liquibase.analytics-enabled=false",
                "spring.liquibase.change-log=classpath:migrations/liquibase.yaml")) {
            assertThat(context.getBean(UidGenerator.class).getUID()).isPositive();
        }
    }

    @Test
    @Tag("full")
    void workersAreReleasedAfterTheWebServerHasDrained() throws Exception {
        Address database = Kind.POSTGRESQL.fresh();
        ConfigurableApplicationContext context =
                Apps.start(App.class, database, "spring.main.web-application-type=servlet");
        Slow slow = context.getBean(Slow.class);
        int port = context.getEnvironment().getRequiredProperty("local.server.port", Integer.class);
        CompletableFuture<HttpResponse<String>> response = get(context, "/slow");
        slow.entered.await();

        Thread closing = new Thread(context::close);
        closing.start();
        while (accepts(port)) {
            Thread.sleep(20);
        }
        slow.draining.countDown();
        closing.join();

        assertThat(response.get().body()).matches("\\d+");
        assertThat(database.sql("SELECT count(*) FROM uid_worker_node WHERE owner = ''"))
                .containsExactly("1");
    }

    private static boolean accepts(int port) {
        try (Socket socket = new Socket("127.0.0.1", port)) {
            return socket.isConnected();
        } catch (IOException refused) {
            return false;
        }
    }

    @Test
    @Tag("full")
    void healthStaysUpWhileTheReservationHoldsAndMetersFollow() throws Exception {
        try (Server store = Kind.REDIS.start()) {
            Address redis = store.fresh();
            try (ConfigurableApplicationContext context = Apps.start(
                    App.class,
                    Kind.POSTGRESQL.fresh(),
                    "spring.main.web-application-type=servlet",
                    "management.endpoint.health.show-details=always",
                    "uid.store.url=" + redis.url(),
                    "uid.store.user=" + redis.user(),
                    "uid.store.password=" + redis.password(),
                    "uid.worker.lease=8s")) {
                MeterRegistry meters = context.getBean(MeterRegistry.class);
                assertThat(meters.get("uid.ring.fill").gauge().value())
                        .as("filled before any call")
                        .isPositive();
                context.getBean(UidGenerator.class).getUIDs(new long[25]);
                assertThat(meters.get("uid.issued")
                                .tag("generator", "default")
                                .functionCounter()
                                .count())
                        .isEqualTo(25);
                assertThat(meters.get("uid.workers.held").gauge().value()).isEqualTo(1);
                assertThat(meters.get("uid.workers.free").gauge().value()).isEqualTo(3839);
                assertThat(meters.get("uid.reserved").gauge().value()).isBetween(0.1, 10.0);
                assertThat(meters.get("uid.ahead").gauge().value()).isBetween(0.0, 2.0);
                assertThat(meters.get("uid.recoveries").functionCounter().count())
                        .isZero();
                assertThat(meters.get("uid.lifetime").gauge().value()).isGreaterThan(1e9);

                store.kill();
                assertThat(awaitHealth(context, "problem")).contains("\"UP\"", "\"canIssue\":true");
                assertThat(meters.get("uid.store.failures").functionCounter().count())
                        .isPositive();
                assertThat(awaitHealth(context, "DOWN")).contains("\"canIssue\":false");
                assertThat(meters.get("uid.available").gauge().value()).isZero();
                store.start();
                assertThat(awaitHealth(context, "\"UP\"")).contains("\"canIssue\":true");
            }
        }
    }

    private String awaitHealth(ConfigurableApplicationContext context, String text) throws Exception {
        while (true) {
            String body = get(context, "/actuator/health/uid").get().body();
            if (body.contains(text)) {
                return body;
            }
            Thread.sleep(50);
        }
    }

    private CompletableFuture<HttpResponse<String>> get(ConfigurableApplicationContext context, String path) {
        URI uri = URI.create("http://127.0.0.1:" + context.getEnvironment().getProperty("local.server.port") + path);
        return http.sendAsync(HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
    }
}
