package io.github.uidkit.bench.speed;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.Ordering;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.servers.Address;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** What is measured. UidKit's generators run on a real store, through the public API. */
public enum Subject {
    ATOMIC("AtomicLong"),
    PLAIN("A plain field for each thread"),
    CACHED("UidKit cached, wide layout"),
    THREAD("UidKit cached, wide layout, ordering=thread"),
    CURSOR("UidKit cursor, wide layout"),
    SHARDED("UidKit getShardedUID, wide layout"),
    BULK("UidKit getUIDs(1,024), wide layout"),
    AS_BAIDU("UidKit cached, layout=baidu 31/19/13"),
    SEGMENT("UidKit segment on PostgreSQL"),
    SNOWFLAKE("UidKit snowflake, wide layout"),
    COUNTER("UidKit counter on PostgreSQL"),
    UPDATE("Prepared UPDATE ... RETURNING on PostgreSQL"),
    TOKEN("UidKit public ID, encoded"),
    AES("One AES block"),
    SERIAL("UidKit serial on PostgreSQL"),
    UUID("UidKit uuid, version 7"),
    DEFAULTS("UidKit cached, default settings"),
    COSID_CHAIN("CosId SegmentChainId, in memory"),
    COSID_JDBC("CosId SegmentChainId on PostgreSQL"),
    COSID_SECONDS("CosId SecondSnowflakeId, wide layout"),
    TSID("TSID"),
    BAIDU("Baidu CachedUidGenerator 31/19/13"),
    COSID_MILLIS("CosId Snowflake 41/10/12"),
    HUTOOL("Hutool Snowflake 41/10/12");

    static final int BULK_SIZE = 1024;
    private static final int FIRST_STEP = 1000;

    final String label;

    Subject(String label) {
        this.label = label;
    }

    boolean isOurs() {
        return label.startsWith("UidKit");
    }

    Source open(Address store) {
        return switch (this) {
            case ATOMIC -> new Source(new AtomicLong()::incrementAndGet);
            case PLAIN -> new Source(() -> new PlainField()::next, () -> {});
            case CACHED -> single(wide(store));
            case THREAD -> single(wide(store).ordering(Ordering.THREAD));
            case CURSOR -> cursors(wide(store).build());
            case SHARDED -> sharded(wide(store).seqBits(31).shardBits(4).build());
            case UPDATE -> Peers.update(store);
            case TOKEN -> tokens(on(store).secret("5".repeat(32)).build());
            case AES -> Peers.aesBlock();
            case BULK -> bulk(wide(store).build());
            case AS_BAIDU ->
                single(on(store).set("layout", "baidu").timeBits(31).workerBits(19));
            case SEGMENT ->
                counter(on(store).type(GeneratorType.SEGMENT).step(FIRST_STEP).build());
            case SNOWFLAKE -> single(wide(store).type(GeneratorType.SNOWFLAKE));
            case COUNTER -> counter(on(store).type(GeneratorType.COUNTER).build());
            case SERIAL ->
                other(on(store)
                        .type(GeneratorType.SERIAL)
                        .set("pattern", "ORD{yyyyMMdd}{000000+}")
                        .build());
            case UUID -> other(on(store).type(GeneratorType.UUID).build());
            case DEFAULTS -> single(on(store));
            case COSID_CHAIN -> Peers.cosIdChainInMemory();
            case COSID_JDBC -> Peers.cosIdChain(store, FIRST_STEP);
            case COSID_SECONDS -> Peers.cosIdSeconds();
            case TSID -> Peers.tsid();
            case BAIDU -> Peers.baidu();
            case COSID_MILLIS -> Peers.cosIdMillis();
            case HUTOOL -> Peers.hutool();
        };
    }

    /** The least that handing out an ID can cost, and so a cursor's limit. */
    private static final class PlainField {
        private long last;

        long next() {
            return ++last;
        }
    }

    private static Uids.Builder on(Address store) {
        return Uids.builder().properties(store.settings());
    }

    /** 34 billion IDs a second, so that the layout is never the limit. It lasts two years from today. */
    private static Uids.Builder wide(Address store) {
        return on(store)
                .timeBits(26)
                .workerBits(2)
                .seqBits(35)
                .set("epoch", LocalDate.now(ZoneOffset.UTC).toString());
    }

    private static Source single(Uids.Builder settings) {
        Uids uids = settings.build();
        return new Source(uids.generator()::getUID, uids::close);
    }

    private static Source cursors(Uids uids) {
        return new Source(() -> uids.generator().cursor()::next, uids::close);
    }

    private static Source sharded(Uids uids) {
        UidGenerator generator = uids.generator();
        return new Source(() -> generator.getShardedUID(42), uids::close);
    }

    private static Source tokens(Uids uids) {
        PublicIds tokens = uids.publicIds("default");
        return new Source(
                () -> {
                    long[] id = {0};
                    // Some texts are kept, or the compiler would skip making them.
                    String[] kept = {""};
                    return () -> {
                        String token = tokens.encode(id[0]);
                        if (id[0] % 256 == 0) {
                            kept[0] = token;
                        }
                        return id[0]++;
                    };
                },
                uids::close);
    }

    private static Source counter(Uids uids) {
        return new Source(uids.counter("default")::getUID, uids::close);
    }

    private static Source other(Uids uids) {
        Supplier<?> next = uids.unstable().type("default") == GeneratorType.SERIAL
                ? uids.serial("default")::next
                : uids.uuids("default")::next;
        return new Source(() -> next.get().hashCode(), uids::close);
    }

    private static Source bulk(Uids uids) {
        UidGenerator generator = uids.generator();
        ThreadLocal<long[]> arrays = ThreadLocal.withInitial(() -> new long[BULK_SIZE]);
        return new Source(
                () -> {
                    long[] ids = arrays.get();
                    generator.getUIDs(ids);
                    return ids[BULK_SIZE - 1];
                },
                uids::close);
    }
}
