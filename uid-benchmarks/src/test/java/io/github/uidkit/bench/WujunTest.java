package io.github.uidkit.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.wujun234.uid.impl.CachedUidGenerator;
import com.github.wujun234.uid.impl.UidProperties;
import com.github.wujun234.uid.worker.DisposableWorkerIdAssigner;
import com.github.wujun234.uid.worker.dao.WorkerNodeDAO;
import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import java.io.StringReader;
import java.lang.reflect.Field;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Properties;
import java.util.Set;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The generator of wujun234's starter, with its own assigner and SQL, beside the manual's settings. */
class WujunTest {
    @Test
    @Tag("full")
    void manualsSettingsRunBesideIt() throws Exception {
        Address database = BaiduTest.withWorkerNode();
        Properties settings = database.settings();
        settings.load(new StringReader(BaiduTest.sampleUnder("From wujun234's starter", "properties")));
        CachedUidGenerator old = wujun(database);
        try (Uids uids = Uids.from(settings)) {
            Set<Long> ids = new HashSet<>();
            for (int i = 0; i < 500; i++) {
                ids.add(old.getUID());
                ids.add(uids.generator().getUID());
            }
            assertThat(ids).hasSize(1000).allMatch(id -> id < 1L << 53);
            // It shows times in the JVM's zone.
            var layout = uids.layout("default").withZone(ZoneId.systemDefault());
            assertThat(ids).allSatisfy(id -> assertThat(layout.parseUID(id)).isEqualTo(old.parseUID(id)));
        } finally {
            old.destroy();
        }
    }

    private static CachedUidGenerator wujun(Address database) throws Exception {
        Configuration configuration = BaiduTest.myBatis(database);
        configuration.addMapper(WorkerNodeDAO.class);
        try (SqlSession session =
                new SqlSessionFactoryBuilder().build(configuration).openSession(true)) {
            DisposableWorkerIdAssigner assigner = new DisposableWorkerIdAssigner();
            // Spring would fill this field.
            Field dao = DisposableWorkerIdAssigner.class.getDeclaredField("workerNodeDAO");
            dao.setAccessible(true);
            dao.set(assigner, session.getMapper(WorkerNodeDAO.class));
            CachedUidGenerator generator = new CachedUidGenerator(new UidProperties());
            generator.setWorkerIdAssigner(assigner);
            generator.afterPropertiesSet();
            return generator;
        }
    }

    @ParameterizedTest
    @CsvSource({
        "enableBackward, Remove it",
        "max-backward-seconds, uid.max-ahead",
        "CachedUidGenerator.boostPower, Write uid.boostPower",
        "cached-uid-generator.padding-factor, Write uid.paddingFactor",
        "CachedUidGenerator.scheduleInterval, Remove it"
    })
    void itsOwnKeyIsAnsweredWithWhatReplacesIt(String key, String replacement) {
        assertThatThrownBy(() -> Uids.builder().storeUrl("memory").set(key, "1").build())
                .hasMessageContainingAll("uid." + key, "wujun234", replacement);
    }
}
