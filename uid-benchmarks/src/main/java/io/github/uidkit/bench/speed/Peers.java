package io.github.uidkit.bench.speed;

import cn.hutool.core.lang.Snowflake;
import com.xfvape.uid.impl.CachedUidGenerator;
import com.zaxxer.hikari.HikariDataSource;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.servers.Address;
import io.hypersistence.tsid.TSID;
import java.security.GeneralSecurityException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import me.ahoo.cosid.jdbc.JdbcIdSegmentDistributor;
import me.ahoo.cosid.jdbc.JdbcIdSegmentInitializer;
import me.ahoo.cosid.segment.AbstractIdSegmentDistributor;
import me.ahoo.cosid.segment.SegmentChainId;
import me.ahoo.cosid.snowflake.MillisecondSnowflakeId;
import me.ahoo.cosid.snowflake.SecondSnowflakeId;

/** The other libraries, each set up to be as fast as it can. */
final class Peers {
    /** The system property that sets Baidu's {@code boostPower}. */
    static final String BOOST_POWER = "baidu.boost";

    private static final class Empty extends RuntimeException {
        private static final long serialVersionUID = 1;

        Empty() {
            super(null, null, false, false);
        }
    }

    private Peers() {}

    /** No store, and a step so large that it hardly fetches. */
    static Source cosIdChainInMemory() {
        AtomicLong highest = new AtomicLong();
        SegmentChainId chain = new SegmentChainId(new AbstractIdSegmentDistributor("bench", "ids", 1_000_000) {
            @Override
            protected long doNextMaxId(long step) {
                return highest.addAndGet(step);
            }
        });
        return new Source(chain::generate, chain::close);
    }

    static Source cosIdChain(Address store, int step) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(store.url());
        pool.setUsername(store.user());
        pool.setPassword(store.password());
        pool.setMaximumPoolSize(2);
        JdbcIdSegmentInitializer tables = new JdbcIdSegmentInitializer(pool);
        tables.tryInitCosIdTable();
        tables.tryInitIdSegment("bench.ids", 0);
        SegmentChainId chain = new SegmentChainId(new JdbcIdSegmentDistributor("bench", "ids", step, pool));
        return new Source(chain::generate, () -> {
            chain.close();
            pool.close();
        });
    }

    /** The least that a counter in PostgreSQL can cost: one prepared statement, on each thread's own connection. */
    static Source update(Address store) {
        store.sql("CREATE TABLE plain (tag TEXT PRIMARY KEY, n BIGINT)", "INSERT INTO plain VALUES ('a', 0)");
        return new Source(
                () -> {
                    PreparedStatement update = unchecked(() ->
                            store.connect().prepareStatement("UPDATE plain SET n = n + 1 WHERE tag = 'a' RETURNING n"));
                    return () -> unchecked(() -> {
                        ResultSet row = update.executeQuery();
                        return row.next() ? row.getLong(1) : -1;
                    });
                },
                () -> {});
    }

    @SuppressWarnings("InsecureCryptoUsage") // One block needs no mode.
    static Source aesBlock() {
        return new Source(
                () -> {
                    Cipher cipher = unchecked(() -> {
                        Cipher made = Cipher.getInstance("AES/ECB/NoPadding");
                        made.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(new byte[16], "AES"));
                        return made;
                    });
                    byte[] in = new byte[16];
                    byte[] out = new byte[16];
                    return () -> {
                        try {
                            in[0]++;
                            return (long) cipher.doFinal(in, 0, in.length, out, 0) + out[0];
                        } catch (GeneralSecurityException e) {
                            throw new IllegalStateException(e);
                        }
                    };
                },
                () -> {});
    }

    private static <T> T unchecked(Callable<T> work) {
        try {
            return work.call();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }

    static Source cosIdSeconds() {
        return new Source(new SecondSnowflakeId(Layout.DEFAULT.epoch().getEpochSecond(), 31, 2, 30, 1)::generate);
    }

    static Source cosIdMillis() {
        return new Source(new MillisecondSnowflakeId(1)::generate);
    }

    static Source hutool() {
        return new Source(new Snowflake(1, 1)::nextId);
    }

    static Source tsid() {
        TSID.Factory factory = TSID.Factory.builder()
                .withNodeBits(0)
                .withNode(0)
                .withRandomFunction(TSID.Factory.THREAD_LOCAL_RANDOM_FUNCTION)
                .build();
        return new Source(() -> factory.generate().toLong());
    }

    /** Baidu throws when its buffer is empty, and now and then when two threads race; the call is tried again. */
    static Source baidu() {
        Empty empty = new Empty();
        CachedUidGenerator generator = new CachedUidGenerator();
        generator.setTimeBits(31);
        generator.setWorkerBits(19);
        generator.setSeqBits(13);
        generator.setBoostPower(Integer.getInteger(BOOST_POWER, 3));
        generator.setWorkerIdAssigner(() -> 1);
        generator.setRejectedPutBufferHandler((buffer, id) -> {});
        generator.setRejectedTakeBufferHandler(buffer -> {
            throw empty;
        });
        try {
            generator.afterPropertiesSet();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return new Source(() -> retry(generator), () -> destroy(generator));
    }

    private static long retry(CachedUidGenerator generator) {
        while (true) {
            try {
                return generator.getUID();
            } catch (RuntimeException e) {
                if (!(e.getCause() instanceof Empty || e.getCause() instanceof IllegalArgumentException)) {
                    throw e;
                }
            }
        }
    }

    private static void destroy(CachedUidGenerator generator) {
        try {
            generator.destroy();
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
