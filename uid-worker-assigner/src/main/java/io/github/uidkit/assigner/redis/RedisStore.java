package io.github.uidkit.assigner.redis;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.store.CounterTable;
import io.github.uidkit.store.Store;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import io.lettuce.core.ScriptOutputType;
import io.lettuce.core.SetArgs;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * The store in Redis: a few hashes and lists under {@code uid:}, none with an expiry. The scripts handle numbers only
 * as strings, because Lua would round them to doubles.
 */
final class RedisStore implements Store {
    private static final String FORMAT = "uid:format";
    private static final String RECORDS = "uid:records";

    /** Keys: rows, history. Arguments: worker, expected version, row, claim or nothing. */
    private static final String COMPARE_AND_SET = """
            local row = redis.call('HGET', KEYS[1], ARGV[1]) or '0 '
            if string.match(row, '^%d+') ~= ARGV[2] then return 0 end
            redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
            if ARGV[4] ~= '' then redis.call('RPUSH', KEYS[2], ARGV[4]) end
            return 1""";

    /** Key: counters. Arguments: tag, amount. A bare HINCRBY would start a lost counter again from 0. */
    private static final String ADD = """
            if redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then return false end
            redis.call('HINCRBY', KEYS[1], ARGV[1], ARGV[2])
            return redis.call('HGET', KEYS[1], ARGV[1])""";

    private final RedisLink link;
    private final StoreSettings settings;

    RedisStore(RedisLink link, StoreSettings settings) {
        this.link = link;
        this.settings = settings;
    }

    @Override
    public void prepare() {
        link.write(redis ->
                Optional.ofNullable(redis.set(FORMAT, Integer.toString(StoreFormat.VERSION), SetArgs.Builder.nx())));
        checkFormat();
    }

    private void checkFormat() {
        number(link.read(redis -> Optional.ofNullable(redis.get(FORMAT))))
                .ifPresent(version -> StoreFormat.check((int) version, settings.toString()));
    }

    @Override
    public Optional<String> readRecord(String key) {
        checkFormat();
        return link.read(redis -> Optional.ofNullable(redis.hget(RECORDS, key)));
    }

    @Override
    public void insertRecord(String key, String text) {
        link.write(redis -> redis.hsetnx(RECORDS, key, text));
    }

    @Override
    public WorkerTable workers(String name, long datacenter) {
        return new Workers(
                link, "uid:workers:" + name + ":" + datacenter, "uid:claims:" + name + ":" + datacenter + ":");
    }

    @Override
    public CounterTable counters(String table) {
        return new Counters(link, "uid:counters:" + table);
    }

    @Override
    public void close() {
        link.close();
    }

    private static OptionalLong number(Optional<String> text) {
        return text.stream().mapToLong(Long::parseLong).findFirst();
    }

    private record Workers(RedisLink link, String rowsKey, String claimsPrefix) implements WorkerTable {
        @Override
        public List<WorkerRow> read(long low, long high) {
            return link.read(redis -> redis.hgetall(rowsKey)).entrySet().stream()
                    .map(entry -> StoreFormat.row(Long.parseLong(entry.getKey()), entry.getValue()))
                    .filter(row -> row.worker() >= low && row.worker() <= high)
                    .sorted(Comparator.comparingLong(WorkerRow::worker))
                    .toList();
        }

        @Override
        public boolean compareAndSet(WorkerRow row, @Nullable WorkerClaim claim) {
            String[] keys = {rowsKey, claimsPrefix + row.worker()};
            return link.write(redis -> redis.<Boolean>eval(
                    COMPARE_AND_SET,
                    ScriptOutputType.BOOLEAN,
                    keys,
                    Long.toString(row.worker()),
                    Long.toString(row.version() - 1),
                    StoreFormat.text(row),
                    claim == null ? "" : StoreFormat.text(claim)));
        }

        @Override
        public List<WorkerClaim> claims(long worker) {
            return link.read(redis -> redis.lrange(claimsPrefix + worker, 0, -1)).stream()
                    .map(text -> StoreFormat.claim(worker, text))
                    .toList();
        }
    }

    private record Counters(RedisLink link, String key) implements CounterTable {
        @Override
        public OptionalLong read(String tag) {
            return number(link.read(redis -> Optional.ofNullable(redis.hget(key, tag))));
        }

        @Override
        public void insert(String tag, long value, int step) {
            link.write(redis -> redis.hsetnx(key, tag, Long.toString(value)));
        }

        @Override
        public OptionalLong add(String tag, long amount) {
            return number(link.write(redis -> Optional.ofNullable(
                    redis.<String>eval(ADD, ScriptOutputType.VALUE, new String[] {key}, tag, Long.toString(amount)))));
        }

        @Override
        public List<String> tags(String prefix) {
            return link.read(redis -> redis.hkeys(key)).stream()
                    .filter(tag -> tag.startsWith(prefix))
                    .toList();
        }

        @Override
        public void delete(String tag) {
            link.write(redis -> redis.hdel(key, tag));
        }
    }
}
