package io.github.uidkit.assigner.redis;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import io.lettuce.core.MapScanCursor;
import io.lettuce.core.ScanArgs;
import io.lettuce.core.ScanCursor;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The store in Redis: a few hashes and lists under {@code uid:}, none with an expiry. */
final class RedisStore implements BatchStore {
    static final String RECORDS = "records";

    private final RedisLink link;
    private final StoreSettings settings;
    private boolean formatKnown;
    private boolean prepared;

    RedisStore(RedisLink link, StoreSettings settings) {
        this.link = link;
        this.settings = settings;
    }

    private static String rows(Pool pool) {
        return "workers:" + pool.name() + ":" + pool.datacenter();
    }

    private static String history(Pool pool, long worker) {
        return "claims:" + pool.name() + ":" + pool.datacenter() + ":" + worker;
    }

    private static Script.Request request(String key, Fence fence, Object... arguments) {
        return new Script.Request(List.of(key), List.of(arguments), fence);
    }

    private static Script.Request request(Counter counter, Fence fence, Object... more) {
        return request(
                "counters:" + counter.table(),
                fence,
                Stream.concat(Stream.of(counter.tag()), Stream.of(more)).toArray());
    }

    private <T> List<Optional<String>> read(Script script, List<T> items, Function<T, Script.Request> request) {
        return link.read((redis, prefix) -> inSlots(
                items.stream().map(request).toList(),
                some -> script.run(redis, prefix, new RedisExam.Identity("", ""), some)));
    }

    private <T> List<Optional<String>> write(Script script, List<T> items, Function<T, Script.Request> request) {
        return link.write((redis, prefix, identity) ->
                inSlots(items.stream().map(request).toList(), some -> script.run(redis, prefix, identity, some)));
    }

    /** Untagged keys in a cluster lie in different slots, so there each request goes alone, and with no fence. */
    private List<Optional<String>> inSlots(
            List<Script.Request> requests, Function<List<Script.Request>, List<Optional<String>>> run) {
        return link.checksFences()
                ? run.apply(requests)
                : requests.stream()
                        .map(each -> run.apply(List.of(new Script.Request(each.keys(), each.arguments(), Fence.NONE)))
                                .get(0))
                        .toList();
    }

    @Override
    public void prepare() {
        link.write((redis, prefix, identity) -> Optional.ofNullable(redis.set(
                prefix + "format", Integer.toString(StoreFormat.VERSION), io.lettuce.core.SetArgs.Builder.nx())));
        checkFormat();
        prepared = true;
    }

    private void checkFormat() {
        link.read((redis, prefix) -> Optional.ofNullable(redis.get(prefix + "format")))
                .ifPresent(version -> StoreFormat.check(Integer.parseInt(version), settings.toString()));
        formatKnown = true;
    }

    @Override
    public Incarnation incarnation() {
        return Incarnation.of(prepared ? link.incarnation() : link.readIncarnation());
    }

    @Override
    public StoreTraits traits() {
        return link.traits();
    }

    @Override
    public List<Finding> check() {
        return link.check();
    }

    @Override
    public void requireFitForNewName(Optional<String> counterTable) {
        if (!settings.trustDurability()) {
            link.read((redis, prefix) -> RedisExam.riskToNewName(RedisExam.info(redis), counterTable.isPresent()))
                    .ifPresent(risk -> {
                        throw new UidSettingsException(
                                settings + " " + risk + "; or accept the risk with uid.store.trust-durability=true.");
                    });
        }
    }

    @Override
    public OptionalLong clockMillis() {
        return link.read((redis, prefix) -> RedisExam.unlessRefused(
                () -> OptionalLong.of(Long.parseLong(redis.time().get(0)) * 1000), OptionalLong.empty()));
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        if (!formatKnown) {
            checkFormat();
        }
        return link.read((redis, prefix) -> redis.hmget(prefix + RECORDS, keys.toArray(String[]::new))).stream()
                .map(found -> found.optional())
                .toList();
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        return write(
                Script.REPLACE,
                writes,
                write -> request(
                        RECORDS, write.fence(), write.key(), Objects.toString(write.expected(), ""), write.text()));
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return link.read((redis, prefix) -> redis.hgetall(prefix + rows(pool))).entrySet().stream()
                .map(entry -> StoreFormat.row(Long.parseLong(entry.getKey()), entry.getValue()))
                .filter(row -> row.worker() >= low && row.worker() <= high)
                .sorted(Comparator.comparingLong(WorkerRow::worker))
                .toList();
    }

    @Override
    public List<Census> search(List<Search> searches) {
        return read(
                        Script.SEARCH,
                        searches,
                        each -> request(
                                rows(each.pool()),
                                Fence.NONE,
                                each.low(),
                                each.high(),
                                each.tick(),
                                each.limit(),
                                each.countBusy()))
                .stream()
                .map(answer -> answer.orElseThrow().split("\n", -1))
                .map(lines -> new Census(
                        Stream.of(lines).skip(1).map(RedisStore::freeRow).toList(), Long.parseLong(lines[0])))
                .toList();
    }

    private static WorkerRow freeRow(String line) {
        String[] parts = line.split(" ", 2);
        long worker = Long.parseLong(parts[0]);
        return parts[1].isEmpty() ? WorkerRow.neverUsed(worker) : StoreFormat.row(worker, parts[1]);
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        List<Optional<String>> stand = write(
                Script.WRITE_ROW,
                writes,
                write -> new Script.Request(
                        List.of(
                                rows(write.pool()),
                                history(write.pool(), write.row().worker())),
                        List.of(
                                write.row().worker(),
                                write.expected().version(),
                                write.expected().owner(),
                                StoreFormat.text(write.row()),
                                write.claim() == null ? "" : StoreFormat.text(write.claim())),
                        write.fence()));
        return IntStream.range(0, writes.size())
                .mapToObj(i -> stand.get(i)
                        .map(text -> StoreFormat.row(writes.get(i).row().worker(), text)))
                .toList();
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return link.read((redis, prefix) -> redis.lrange(prefix + history(pool, worker), 0, -1)).stream()
                .map(text -> StoreFormat.claim(worker, text))
                .toList();
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> counters) {
        return StoreFormat.numbers(read(Script.GET, counters, counter -> request(counter, Fence.NONE)));
    }

    @Override
    public void insertCounters(List<NewCounter> counters) {
        write(Script.REPLACE, counters, each -> request(each.counter(), each.fence(), "", each.value()));
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        return StoreFormat.numbers(write(
                Script.ADD, additions, each -> request(each.counter(), each.fence(), each.floor(), each.amount())));
    }

    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        return StoreFormat.numbers(write(
                        Script.ADD_UP_TO,
                        List.of(addition),
                        each -> request(
                                each.counter(), each.fence(), each.floor(), each.amount(), ceiling - each.amount())))
                .get(0);
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return page(RECORDS, "", from);
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return page("counters:" + table, prefix, from);
    }

    private Page page(String hash, String start, Optional<String> from) {
        MapScanCursor<String, String> cursor = link.read((redis, prefix) -> redis.hscan(
                prefix + hash,
                from.map(ScanCursor::of).orElse(ScanCursor.INITIAL),
                ScanArgs.Builder.limit(Page.SIZE).match(start + "*")));
        return new Page(
                List.copyOf(cursor.getMap().keySet()),
                cursor.isFinished() ? Optional.empty() : Optional.of(cursor.getCursor()));
    }

    /** A script checks its fences and writes in one step, so there is nothing to wait for wherever fences are checked. */
    @Override
    public void awaitWrites(List<String> counterTables) {
        if (!link.read((redis, prefix) -> link.checksFences())) {
            throw new UidSettingsException(
                    settings
                            + " has UidKit's keys in several slots of a cluster, where running processes cannot be stopped from reserving. Stop them all, and set each counter on the new store with `uid advance --name NAME --to N --config ITS_SETTINGS_FILE`.");
        }
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        link.write((redis, prefix, identity) -> redis.hdel(prefix + "counters:" + table, tags.toArray(String[]::new)));
    }

    @Override
    public void close() {
        link.close();
    }
}
