package io.github.uidkit.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.xfvape.uid.impl.CachedUidGenerator;
import com.xfvape.uid.worker.DisposableWorkerIdAssigner;
import com.xfvape.uid.worker.dao.WorkerNodeDAO;
import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import io.github.uidkit.status.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.ibatis.builder.xml.XMLMapperBuilder;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The real Baidu generator, with its own assigner and SQL, beside UidKit on one table. */
@Tag("full")
class BaiduTest {
    private static final int EACH = 25_000;

    @Test
    void rollingDeployAndRollbackShareWorkerNode() throws Exception {
        Address database = withWorkerNode();
        String columns =
                "SELECT CONCAT(COLUMN_NAME, COLUMN_TYPE) FROM information_schema.COLUMNS WHERE TABLE_SCHEMA = DATABASE() AND TABLE_NAME = 'WORKER_NODE' ORDER BY ORDINAL_POSITION";
        List<String> before = database.sql(columns);
        Properties settings = database.settings(
                "layout=baidu",
                "timeBits=30",
                "workerBits=20",
                "seqBits=13",
                "epochStr=2016-09-20",
                "zone=" + ZoneId.systemDefault(),
                "boostPower=3",
                "paddingFactor=50",
                "scheduleInterval=60");

        CachedUidGenerator old = baidu(database, 30, "2016-09-20");
        try (Uids first = Uids.from(settings);
                Uids second = Uids.from(settings)) {
            CachedUidGenerator rolledBack = baidu(database, 30, "2016-09-20");
            List<LongSupplier> nodes =
                    List.of(old::getUID, first.generator()::getUID, second.generator()::getUID, rolledBack::getUID);
            Set<Long> ids = new HashSet<>();
            for (int i = 0; i < EACH; i++) {
                nodes.forEach(node -> ids.add(node.getAsLong()));
            }
            rolledBack.destroy();

            assertThat(ids).hasSize(4 * EACH);
            assertThat(ids.stream()
                            .map(id -> first.generator().decode(id).worker())
                            .distinct())
                    .containsExactlyInAnyOrder(1L, 2L, 3L, 4L);
            assertThat(ids.stream()
                            .filter(id ->
                                    !old.parseUID(id).equals(first.generator().parseUID(id))))
                    .isEmpty();
            assertThat(first.whois("default", old.getUID()).orElseThrow().host())
                    .isEqualTo("baidu-node");
        } finally {
            old.destroy();
        }
        assertThat(database.sql(columns)).isEqualTo(before);
    }

    @Test
    void tableFilledPastTheLayoutsEndIsTakenOverByTheManualsSteps() throws Exception {
        Address database = withWorkerNode();
        database.sql("CREATE TABLE orders (id BIGINT PRIMARY KEY, item INT)");
        // Baidu reads the system's clock, so a later epoch stands in for an earlier day: these are its IDs of 2020 and
        // of 2024.
        for (String day : List.of("2020-01-01", "2024-11-01")) {
            long daysAgo = ChronoUnit.DAYS.between(LocalDate.parse(day), LocalDate.now(ZoneOffset.UTC));
            CachedUidGenerator then = baidu(
                    database,
                    28,
                    LocalDate.parse("2016-05-20").plusDays(daysAgo).toString());
            insert(database, then::getUID);
            then.destroy();
        }
        CachedUidGenerator old = baidu(database, 28, "2016-05-20");
        try {
            insert(database, old::getUID);
            String negative = database.sql("SELECT MIN(id) FROM orders").get(0);
            assertThat(negative).startsWith("-");
            assertThat(uid(
                            "parse",
                            "--json",
                            "--set=uid.layout=baidu",
                            "--set=uid.epochStr=2016-05-20",
                            "--set=uid.zone=" + ZoneId.systemDefault(),
                            negative))
                    .isEqualTo(old.parseUID(Long.parseLong(negative)));
            assertThatThrownBy(() -> Uids.from(database.settings("column=orders.id", "min-id=0"))
                            .close())
                    .hasMessageContaining("--smallest-id");

            String smallest = database.sql(sampleUnder("When Baidu's layout has run out", "sql"))
                    .get(0);
            Properties settings = database.settings("column=orders.id");
            settings.load(new StringReader(uid("plan", "--smallest-id", smallest)));
            try (Uids uids = Uids.from(settings)) {
                insert(database, uids.generator()::getUID);
                insert(database, old::getUID);
                assertThat(uids.check())
                        .noneMatch(finding -> finding.level() != Finding.Level.OK
                                && finding.toString().contains("orders"));
            }
            Uids.from(settings).close();
            assertThat(database.sql("SELECT COUNT(*) FROM orders WHERE id > 0 AND id < " + smallest))
                    .containsExactly("3000");
        } finally {
            old.destroy();
        }
    }

    private static void insert(Address database, LongSupplier ids) {
        database.sql(LongStream.generate(ids)
                .limit(3000)
                .mapToObj(id -> "(" + id + ")")
                .collect(Collectors.joining(",", "INSERT INTO orders (id) VALUES ", "")));
    }

    private static String uid(String... arguments) {
        return Programs.run(Programs.java("io.github.uidkit.cli.Main", arguments))
                .strip();
    }

    /** The first sample of a language after a heading of the page on migrating. */
    static String sampleUnder(String heading, String language) throws IOException {
        String page = Files.readString(Path.of("../docs/migrating.md"));
        String rest = page.split("# " + Pattern.quote(heading), 2)[1].split("```" + language, 2)[1];
        return rest.substring(0, rest.indexOf("```"));
    }

    static Address withWorkerNode() {
        Address database = Kind.MARIADB.fresh();
        database.sql(
                "CREATE TABLE WORKER_NODE (ID BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY, HOST_NAME VARCHAR(64) NOT NULL,"
                        + " PORT VARCHAR(64) NOT NULL, TYPE INT NOT NULL, LAUNCH_DATE DATE NOT NULL, MODIFIED TIMESTAMP NOT NULL, CREATED TIMESTAMP NOT NULL)");
        return database;
    }

    static Configuration myBatis(Address database) {
        return new Configuration(new Environment(
                "baidu",
                new JdbcTransactionFactory(),
                new UnpooledDataSource(
                        "org.mariadb.jdbc.Driver", database.url(), database.user(), database.password())));
    }

    private static CachedUidGenerator baidu(Address database, int timeBits, String epoch) throws Exception {
        Configuration configuration = myBatis(database);
        String mapper = "META-INF/mybatis/mapper/WORKER_NODE.xml";
        try (InputStream xml = WorkerNodeDAO.class.getClassLoader().getResourceAsStream(mapper)) {
            new XMLMapperBuilder(xml, configuration, mapper, configuration.getSqlFragments()).parse();
        }
        try (SqlSession session =
                new SqlSessionFactoryBuilder().build(configuration).openSession(true)) {
            DisposableWorkerIdAssigner assigner = new DisposableWorkerIdAssigner();
            assigner.setWorkerNodeDAO(session.getMapper(WorkerNodeDAO.class));
            CachedUidGenerator generator = new CachedUidGenerator();
            generator.setTimeBits(timeBits);
            generator.setWorkerBits(50 - timeBits);
            generator.setSeqBits(13);
            generator.setEpochStr(epoch);
            generator.setWorkerIdAssigner(assigner);
            generator.afterPropertiesSet();
            return generator;
        }
    }
}
