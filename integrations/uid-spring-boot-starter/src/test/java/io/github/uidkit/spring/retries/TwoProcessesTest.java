package io.github.uidkit.spring.retries;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Kinds;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.spring.retries.Billing.Invoice;
import io.github.uidkit.spring.retries.Billing.Way;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.springframework.dao.PessimisticLockingFailureException;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Two processes save invoices through every library at once, and retry the same objects after random rollbacks. */
@Tag("full")
class TwoProcessesTest {
    private static final List<Integer> LEVELS = List.of(
            TransactionDefinition.ISOLATION_READ_UNCOMMITTED,
            TransactionDefinition.ISOLATION_READ_COMMITTED,
            TransactionDefinition.ISOLATION_REPEATABLE_READ,
            TransactionDefinition.ISOLATION_SERIALIZABLE);
    private static final List<String> TENANTS = List.of("a", "b");
    private static final int ROUNDS = 4;

    public static void main(String[] words) {
        write(new Address(words[0], words[1], words[2]), 2);
    }

    private static void write(Address database, int process) {
        try (Billing billing = Billing.start(database)) {
            for (int level : LEVELS) {
                database.sql("INSERT INTO arrival VALUES (" + level + ")");
                Programs.until(
                        "the other process",
                        () -> database.sql("SELECT stage FROM arrival WHERE stage = " + level)
                                        .size()
                                == 2);
                Stream.of(Way.values())
                        .map(way -> CompletableFuture.runAsync(
                                () -> write(
                                        billing, way, level, new Random(100L * process + 10L * level + way.ordinal())),
                                task -> new Thread(task).start()))
                        .toList()
                        .forEach(CompletableFuture::join);
            }
        }
    }

    private static void write(Billing billing, Way way, int level, Random random) {
        TransactionTemplate transactions = billing.transactions(way);
        transactions.setIsolationLevel(level);
        for (int round = 0; round < ROUNDS; round++) {
            for (String tenant : TENANTS) {
                Invoice invoice = Invoice.of(tenant + level);
                boolean saved = false;
                while (!saved) {
                    saved = attempt(billing, way, transactions, invoice, random.nextInt(3) > 0);
                }
            }
        }
    }

    private static boolean attempt(
            Billing billing, Way way, TransactionTemplate transactions, Invoice invoice, boolean commit) {
        try {
            transactions.executeWithoutResult(status -> {
                // A first read fixes the snapshot, as it does in most real transactions.
                billing.context()
                        .getBean(JdbcTemplate.class)
                        .queryForObject("SELECT COUNT(*) FROM customer", Long.class);
                billing.save(way, invoice);
                if (!commit) {
                    status.setRollbackOnly();
                }
            });
            return commit;
        } catch (RuntimeException e) {
            // Some lines of Spring Data JDBC wrap the failure of an insert that lost a race.
            if (e instanceof PessimisticLockingFailureException
                    || e.getCause() instanceof PessimisticLockingFailureException) {
                return false;
            }
            throw e;
        }
    }

    @ParameterizedTest
    @Kinds({Kind.POSTGRESQL, Kind.MARIADB, Kind.MYSQL})
    void everyTenantsNumbersRunFromOneAtEachIsolationLevel(Kind kind, @TempDir Path directory) throws Exception {
        Address fresh = kind.fresh();
        Address database = kind == Kind.MARIADB
                ? new Address(
                        fresh.url() + "&sessionVariables=innodb_snapshot_isolation=ON", fresh.user(), fresh.password())
                : fresh;
        database.sql(Billing.TABLE, "CREATE TABLE customer (id INT PRIMARY KEY)", "CREATE TABLE arrival (stage INT)");
        Path log = directory.resolve("log");
        Process other = new ProcessBuilder(
                        Programs.java(getClass().getName(), database.url(), database.user(), database.password()))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            write(database, 1);
            assertThat(other.waitFor(1, TimeUnit.MINUTES) && other.exitValue() == 0)
                    .as(() -> Programs.read(log))
                    .isTrue();
        } finally {
            other.destroyForcibly();
        }
        int each = 2 * Way.values().length * ROUNDS;
        assertThat(database.sql("SELECT number FROM invoice"))
                .containsExactlyInAnyOrderElementsOf(LEVELS.stream()
                        .flatMap(level -> TENANTS.stream().map(tenant -> tenant + level))
                        .flatMap(tenant -> IntStream.rangeClosed(1, each).mapToObj(number -> tenant + "-" + number))
                        .toList());
    }
}
