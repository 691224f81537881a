package io.github.uidkit.spring.internal;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.config.Ordering;
import io.github.uidkit.store.AfterFailover;
import io.github.uidkit.worker.Assigner;
import java.time.Duration;
import java.util.Map;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What an IDE offers under {@code uid}. The build turns it into Boot's metadata; nothing is ever bound to it.
 * It is a type rather than a hand-written metadata file, because an IDE completes {@code uid.generators.NAME.*} from the type
 * of the map's values. A test compares it with core's keys.
 *
 * @param type Kind of generator.
 * @param zone Time zone of parseUID and of serial dates.
 * @param timeout Longest wait in a call, at start or at close.
 * @param layout Preset: default, js-safe, twitter or baidu.
 * @param timeBits Width of the time field.
 * @param datacenterBits Width of the datacenter field.
 * @param workerBits Width of the worker field.
 * @param seqBits Width of the sequence field.
 * @param shardBits Width of the lowest field, which a key fills.
 * @param secret At least 32 hex digits, for public IDs and scrambled serials.
 * @param publicPrefix Text before each public ID.
 * @param scramble Whether a serial's digits are permuted.
 * @param gapFree Whether a serial's number is taken in the caller's transaction.
 * @param totalBits What the widths must add up to.
 * @param tick Unit of the time field, from 1ms to 1s.
 * @param epoch Start of the time field, such as 2026-01-01T00:00:00Z.
 * @param maxAhead How far a burst may borrow future time, such as 2s.
 * @param datacenterId Value of the datacenter field.
 * @param epochStr Baidu's epoch: a date in uid.zone.
 * @param boostPower Baidu's ring size, as a power of two.
 * @param paddingFactor Baidu's refill percentage.
 * @param scheduleInterval Baidu's refill period; accepted, but not needed.
 * @param minId Start is refused unless every new ID will exceed this.
 * @param column Key columns that the generator fills, as TABLE.COLUMN. The starter finds those of JPA and MyBatis-Plus itself.
 * @param checkColumns Whether a start looks at the key columns.
 * @param storedName Name under which the store knows the generator. Set it to the old name to rename one.
 * @param ordering Whether IDs increase across the process or within each thread.
 * @param start Lowest value that a counter or serial may give next.
 * @param maxId Largest ID that a counter may give.
 * @param recoveryGap How many numbers a counter or serial skips after a failover.
 * @param table Table that holds the counter.
 * @param tag Key of the counter's row.
 * @param step Size of the first segment.
 * @param maxStep Size of the largest segment.
 * @param increment Distance between the values of one stepped store.
 * @param stores Stepped stores, by offset.
 * @param pattern Form of a serial, such as ORD{yyyyMMdd}{000000}.
 * @param uuidVersion UUID version: 1, 4, 6 or 7.
 */
@ConfigurationProperties("uid")
record Completion(
        @DefaultValue("cached") GeneratorType type,
        @DefaultValue("UTC") String zone,
        @DefaultValue("10s") Duration timeout,
        Store store,
        @DefaultValue("default") String layout,
        Integer timeBits,
        Integer datacenterBits,
        Integer workerBits,
        Integer seqBits,
        Integer shardBits,
        String secret,
        String publicPrefix,
        Boolean scramble,
        Boolean gapFree,
        Integer totalBits,
        Duration tick,
        String epoch,
        String maxAhead,
        Long datacenterId,
        Worker worker,
        String epochStr,
        Integer boostPower,
        Integer paddingFactor,
        Long scheduleInterval,
        Long minId,
        String column,
        @DefaultValue("true") Boolean checkColumns,
        String storedName,
        @DefaultValue("process") Ordering ordering,
        Ring ring,
        Long start,
        Long maxId,
        Long recoveryGap,
        String table,
        String tag,
        Integer step,
        Integer maxStep,
        Integer increment,
        Map<Integer, Stepped> stores,
        String pattern,
        Integer uuidVersion) {

    /**
     * The keys under {@code store}.
     *
     * @param url A jdbc:, mongodb://, redis:// or zookeeper:// URL, or embedded. Unset, the application's database is the store.
     * @param user Login name at uid.store.url.
     * @param password Password at uid.store.url.
     * @param passwordFile File that holds the password, read at each new connection.
     * @param createSchema Whether to create missing tables.
     * @param trustDurability Whether to accept a Redis that may lose more than can be recovered from.
     * @param afterFailover What to do when the store may have lost writes.
     * @param whenEmptied What to do when the store has been emptied: wait, or rebuild, which is the default in tests.
     */
    record Store(
            String url,
            String user,
            String password,
            String passwordFile,
            Boolean createSchema,
            Boolean trustDurability,
            @DefaultValue("recover") AfterFailover afterFailover,
            String whenEmptied) {}

    /**
     * The keys under {@code worker}.
     *
     * @param assigner Where the worker number comes from.
     * @param lease Most time reserved ahead, so the longest store outage that callers do not notice.
     * @param range Worker numbers that may be used, such as 512-1023.
     * @param maxPerProcess Most worker numbers that one process leases under load.
     * @param id Worker number, for the fixed assigner.
     * @param stateDir Directory of the fixed assigner's state file.
     * @param table Name of Baidu's table, for the disposable assigner.
     */
    record Worker(
            Assigner assigner,
            Duration lease,
            String range,
            Integer maxPerProcess,
            Long id,
            String stateDir,
            String table) {}

    /**
     * The keys under {@code ring}.
     *
     * @param size Slots in the ring, a power of two.
     * @param refillPercent The ring is refilled when less full than this.
     */
    record Ring(Integer size, Integer refillPercent) {}

    record Stepped(String url, String user, String password) {}

    /**
     * The same keys, under a name.
     *
     * @param generators Further generators, by name. They inherit store.*, secret, zone, timeout and check-columns.
     */
    @ConfigurationProperties("uid")
    record Named(Map<String, Completion> generators) {}

    /**
     * The starter's own keys.
     *
     * @param enabled Whether the starter does anything.
     */
    @ConfigurationProperties("uid")
    record Starter(@DefaultValue("true") boolean enabled, MybatisPlus mybatisPlus) {}

    /**
     * The keys under {@code mybatis-plus}.
     *
     * @param generator Generator behind ASSIGN_ID and IdWorker. Unset, they stay MyBatis-Plus's own.
     */
    record MybatisPlus(String generator) {}
}
