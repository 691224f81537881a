package io.github.uidkit.assigner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Lossy;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.testkit.Crowd;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Gap-free numbers on callers' own connections. The starter's tests take them through Spring. */
@Tag("full")
class GapFreeTest {
    private static final String[] SERIES = {"type=serial", "pattern={key}/{yyMMddHHmmss}/{0+}", "gap-free=true"};
    private static final String TABLE = "CREATE TABLE invoice (number VARCHAR(64) PRIMARY KEY)";

    /** Four threads write invoices for keys that keep changing, and roll a third of them back. */
    public static void main(String[] words) {
        Address database = new Address(words[0], words[1], words[2]);
        try (Uids uids = Uids.from(database.settings(SERIES))) {
            write(uids, database, Integer.MAX_VALUE);
        }
    }

    private static void write(Uids uids, Address database, int rounds) {
        Crowd.run(4, thread -> {
            try (Connection connection = database.connect()) {
                connection.setAutoCommit(false);
                for (int round = 0; round < rounds; round++) {
                    save(
                            connection,
                            uids.serial("default").nextIn(connection, "k" + System.currentTimeMillis() / 300),
                            (round + thread) % 3 > 0);
                }
                return true;
            } catch (SQLException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    private static String save(Connection connection, String number, boolean commit) throws SQLException {
        connection.createStatement().execute("INSERT INTO invoice VALUES ('" + number + "')");
        if (commit) {
            connection.commit();
        } else {
            connection.rollback();
        }
        return number;
    }

    @ParameterizedTest
    @ValueSource(strings = {"POSTGRESQL", "MARIADB", "H2"})
    void twoProcessesRollbacksAndAKillLeaveNoGapAndNoRepeat(String kind, @TempDir Path directory) throws Exception {
        org.h2.tools.Server h2 = org.h2.tools.Server.createTcpServer(
                "-tcpPort", "" + Programs.freePort(), "-ifNotExists", "-baseDir", directory.toString());
        Address database = kind.equals("H2")
                ? new Address(
                        "jdbc:h2:tcp://127.0.0.1:" + h2.start().getPort()
                                + "/shop;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=20000",
                        "sa",
                        "pw")
                : Kind.valueOf(kind).fresh();
        database.sql(TABLE);
        Process other = new ProcessBuilder(
                        Programs.java(getClass().getName(), database.url(), database.user(), database.password()))
                .inheritIO()
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (Uids uids = Uids.from(database.settings(SERIES))) {
            Programs.until(
                    "the other process",
                    () -> !database.sql("SELECT number FROM invoice").isEmpty());
            for (long start = System.nanoTime(); System.nanoTime() - start < 2e9; ) {
                write(uids, database, 30);
            }
            assertThat(other.isAlive()).isTrue();
            other.destroyForcibly().waitFor();
            write(uids, database, 30);
            Map<String, List<Long>> series = database.sql("SELECT number FROM invoice").stream()
                    .collect(Collectors.groupingBy(
                            number -> number.replaceFirst("\\d+$", ""),
                            Collectors.mapping(
                                    number -> uids.unstable()
                                            .parseSerial("default", number)
                                            .number(),
                                    Collectors.toList())));
            assertThat(series)
                    .hasSizeGreaterThan(5)
                    .allSatisfy((name, numbers) -> assertThat(numbers)
                            .containsExactlyInAnyOrderElementsOf(LongStream.rangeClosed(1, numbers.size())
                                    .boxed()
                                    .toList()));
        } finally {
            other.destroyForcibly();
            h2.stop();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void afterALossyFailoverItGoesOnFromTheLastSurvivingInvoice(Lossy.Way way) throws SQLException {
        try (Lossy store = way.start();
                Uids uids = Uids.from(store.settings("type=serial", "pattern={key}-{000}", "gap-free=true"))) {
            store.address().sql(TABLE);
            List<String> numbers = new ArrayList<>();
            for (String step : List.of("a", "cut", "a", "b", "lose", "a", "b")) {
                if (step.length() > 1) {
                    (step.equals("cut") ? (Runnable) store::beginToLose : (Runnable) store::lose).run();
                    continue;
                }
                try (Connection connection = store.address().connect()) {
                    connection.setAutoCommit(false);
                    numbers.add(save(connection, uids.serial("default").nextIn(connection, step), true));
                }
            }
            assertThat(numbers).containsExactly("a-001", "a-002", "b-001", "a-002", "b-001");
        }
    }

    @Test
    void callThatNoRollbackCouldUndoIsRefusedWithTheReason() throws SQLException {
        Address database = Kind.POSTGRESQL.fresh();
        try (Uids uids = Uids.from(database.settings("type=serial", "pattern={00}", "gap-free=true"));
                Connection own = database.connect();
                Connection other = Kind.POSTGRESQL.fresh().connect()) {
            SerialGenerator serial = uids.serial("default");
            other.setAutoCommit(false);
            assertThatThrownBy(serial::next).hasMessageContaining("this call has none");
            assertThatThrownBy(() -> serial.nextIn(own)).hasMessageContaining("auto-commit");
            assertThatThrownBy(() -> serial.nextIn(other)).hasMessageContaining("another database");
            own.setAutoCommit(false);
            uids.advance("default", "", 99);
            assertThat(serial.nextIn(own)).isEqualTo("99");
            assertThatThrownBy(() -> serial.nextIn(own)).hasMessageContaining("used all 99");
        }
        assertThatThrownBy(() -> Uids.from(Kind.REDIS.fresh().settings(SERIES)))
                .hasMessageContaining("SQL database that holds the documents");
    }
}
