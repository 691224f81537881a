package io.github.uidkit.spring.migration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.spring.Apps;
import io.github.uidkit.spring.Uid;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.config.EnableJpaRepositories;

/** An application with a million auto-increment rows moves to UidKit, as docs/migrating.md says. */
@Tag("full")
class AutoIncrementTest {
    private static final String[] RECIPE = {"uid.type=segment", "uid.start=2000000", "uid.max-id=999999999"};
    private static final String OLD_INSERT = "INSERT INTO purchase (item) VALUES ('old')";

    @EnableAutoConfiguration
    @EnableJpaRepositories(considerNestedRepositories = true)
    static class App {}

    @Entity(name = "purchase")
    static class Purchase {
        @Id
        @Uid
        Long id;

        String item = "new";
    }

    interface Purchases extends JpaRepository<Purchase, Long> {}

    private static ConfigurableApplicationContext start(Address database, String... settings) {
        Stream<String> usual =
                Stream.of("spring.main.web-application-type=none", "logging.level.org.springframework=off");
        return Apps.start(
                App.class, database, Stream.concat(usual, Stream.of(settings)).toArray(String[]::new));
    }

    private static void assertRefused(Address database, String remedy, String... settings) {
        assertThatThrownBy(() -> start(database, settings).close()).hasStackTraceContaining(remedy);
    }

    /** The last release's process knows nothing of UidKit, so plain statements stand for it. */
    private static void insertInTurn(Address database, ConfigurableApplicationContext application) throws SQLException {
        try (application;
                Connection old = database.connect();
                Statement statement = old.createStatement()) {
            for (int i = 0; i < 200; i++) {
                statement.execute(OLD_INSERT);
                application.getBean(Purchases.class).save(new Purchase());
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"MARIADB", "POSTGRESQL"})
    void hurriedWaysAreRefusedAndTheManualsWayLosesNoInsert(Kind kind) throws SQLException {
        boolean maria = kind == Kind.MARIADB;
        Address database = kind.fresh();
        database.sql(
                "CREATE TABLE purchase (id " + (maria ? "BIGINT AUTO_INCREMENT" : "BIGSERIAL")
                        + " PRIMARY KEY, item VARCHAR(9))",
                "INSERT INTO purchase (item) SELECT 'old' FROM "
                        + (maria ? "seq_1_to_1000000" : "generate_series(1, 1000000)"));

        String remedy = maria ? "uid.max-id=999999999" : "uid.start=1000000000";
        assertRefused(database, remedy, "uid.type=segment");
        assertRefused(database, remedy, "uid.type=segment", "uid.start=1000001");
        if (maria) {
            assertRefused(database, remedy);
            assertRefused(database, "ALTER TABLE `purchase` AUTO_INCREMENT=1000000000", RECIPE);
        }

        database.sql(
                maria
                        ? "ALTER TABLE purchase AUTO_INCREMENT=1000000000"
                        : "SELECT setval(pg_get_serial_sequence('purchase', 'id'), 1000000000)");
        insertInTurn(database, start(database, RECIPE));
        insertInTurn(database, start(database, RECIPE));
        assertThat(database.sql("SELECT COUNT(*) FROM purchase")).containsExactly("1000800");

        database.sql(
                maria
                        ? "ALTER TABLE purchase MODIFY id BIGINT NOT NULL"
                        : "ALTER TABLE purchase ALTER COLUMN id DROP DEFAULT");
        try (ConfigurableApplicationContext last = start(database, "uid.stored-name=timed")) {
            assertThat(last.getBean(Purchases.class).save(new Purchase()).id).isGreaterThan(1L << 50);
        }
    }
}
