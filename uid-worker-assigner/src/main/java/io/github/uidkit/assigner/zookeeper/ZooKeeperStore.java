package io.github.uidkit.assigner.zookeeper;

import io.github.uidkit.assigner.internal.StoreFormat;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The store in ZooKeeper: persistent nodes under {@code PATH/uid}. Nothing depends on a session, and a quorum forgets nothing. */
final class ZooKeeperStore implements BatchStore {
    private static final String FORMAT = "format";
    private static final int FIRST_PAGE = 32;

    private final Znodes nodes;
    private final StoreSettings settings;
    private boolean formatKnown;
    private boolean prepared;

    /** A change to one node: the writes to make, given the node as it is. With none, the node is left alone. */
    private record Change(String path, Fence fence, Function<Optional<Znodes.Node>, List<Znodes.Write>> writes) {}

    ZooKeeperStore(Znodes nodes, StoreSettings settings) {
        this.nodes = nodes;
        this.settings = settings;
    }

    /** Makes any text one plain node name. */
    private static String escape(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8).replace(".", "%2E");
    }

    private static String record(String key) {
        return "records/" + escape(key);
    }

    private static String path(Counter counter) {
        return "counters/" + counter.table() + "/" + escape(counter.tag());
    }

    private static String path(String kind, Pool pool) {
        return kind + "/" + pool.name() + "/" + pool.datacenter();
    }

    private static Znodes.Write set(String path, Optional<Znodes.Node> old, String text) {
        return new Znodes.Write(path, old.map(Znodes.Node::version).orElse(Znodes.ABSENT), text);
    }

    private List<Optional<String>> texts(List<String> paths) {
        return nodes.read(paths).stream()
                .map(node -> node.map(Znodes.Node::text))
                .toList();
    }

    /**
     * Makes changes, again where a rival wrote first, and returns each node's text as it then stands. A write checks the
     * version that was read, so the first read need not be fresh; a node is left alone only after one that is.
     */
    private List<Optional<String>> change(List<Change> changes) {
        List<Optional<String>> stand = new ArrayList<>(Collections.nCopies(changes.size(), Optional.empty()));
        List<Integer> open =
                attempt(changes, IntStream.range(0, changes.size()).boxed().toList(), stand, false);
        for (long start = System.nanoTime(); !open.isEmpty(); ) {
            if (System.nanoTime() - start > settings.callTimeout().toNanos()) {
                throw new IllegalStateException("other processes kept writing first");
            }
            open = attempt(changes, open, stand, true);
        }
        return stand;
    }

    private List<Integer> attempt(
            List<Change> changes, List<Integer> open, List<Optional<String>> stand, boolean fresh) {
        List<Fence> fences = open.stream()
                .map(i -> changes.get(i).fence)
                .filter(fence -> !fence.key().isEmpty())
                .distinct()
                .toList();
        List<Optional<Znodes.Node>> found = nodes.read(
                Stream.concat(
                                open.stream().map(i -> changes.get(i).path),
                                fences.stream().map(fence -> record(fence.key())))
                        .toList(),
                fresh);
        Map<Fence, Znodes.Write> checks = new HashMap<>();
        for (int i = 0; i < fences.size(); i++) {
            Optional<Znodes.Node> node = found.get(open.size() + i);
            fences.get(i).check(node.map(Znodes.Node::text).orElse(null), "");
            checks.put(
                    fences.get(i),
                    new Znodes.Write(
                            record(fences.get(i).key()), node.orElseThrow().version(), null));
        }
        Map<Integer, List<Znodes.Write>> groups = new LinkedHashMap<>();
        for (int i = 0; i < open.size(); i++) {
            Change change = changes.get(open.get(i));
            List<Znodes.Write> writes = change.writes.apply(found.get(i));
            stand.set(
                    open.get(i),
                    writes.isEmpty()
                            ? found.get(i).map(Znodes.Node::text)
                            : Optional.ofNullable(writes.get(0).text()));
            if (!writes.isEmpty()) {
                groups.put(
                        open.get(i),
                        Stream.concat(writes.stream(), Stream.ofNullable(checks.get(change.fence)))
                                .toList());
            }
        }
        Iterator<Boolean> applied = nodes.write(List.copyOf(groups.values())).iterator();
        return open.stream()
                .filter(item -> groups.containsKey(item) ? !applied.next() : !fresh)
                .toList();
    }

    private static Change replace(String path, @Nullable String expected, String text) {
        return new Change(
                path,
                Fence.NONE,
                old -> old.map(Znodes.Node::text).equals(Optional.ofNullable(expected))
                        ? List.of(set(path, old, text))
                        : List.of());
    }

    @Override
    public void prepare() {
        checkFormat(change(List.of(replace(FORMAT, null, Integer.toString(StoreFormat.VERSION)))));
        prepared = true;
    }

    /** An ensemble loses no write, and a snapshot that is put back leaves no sign. */
    @Override
    public Incarnation incarnation() {
        return Incarnation.NONE;
    }

    @Override
    public StoreTraits traits() {
        return new StoreTraits(
                StoreTraits.Reach.NETWORK,
                Assurance.sound("A quorum syncs each write, unless forceSync is off, which a client cannot see."),
                Assurance.sound("An election loses nothing."));
    }

    private void checkFormat(List<Optional<String>> found) {
        found.get(0).ifPresent(version -> StoreFormat.check(Integer.parseInt(version), settings.toString()));
        formatKnown = true;
    }

    @Override
    public OptionalLong clockMillis() {
        // Reading the clock takes a write, which a process that only reads must not make.
        return LongStream.of(prepared ? nodes.clockMillis() : -1)
                .filter(millis -> millis >= 0)
                .findFirst();
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        if (!formatKnown) {
            checkFormat(texts(List.of(FORMAT)));
        }
        return texts(keys.stream().map(ZooKeeperStore::record).toList());
    }

    /** The server lists a node's children only all at once. */
    @Override
    public Page listKeys(Optional<String> from) {
        return Page.whole(children("records").toList());
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return Page.whole(children("counters/" + table)
                .filter(tag -> tag.startsWith(prefix))
                .toList());
    }

    private Stream<String> children(String path) {
        return nodes.children(List.of(path)).get(0).stream()
                .map(name -> URLDecoder.decode(name, StandardCharsets.UTF_8));
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        return change(writes.stream()
                .map(write -> new Change(
                        record(write.key()),
                        write.fence(),
                        replace(record(write.key()), write.expected(), write.text()).writes))
                .toList());
    }

    private static List<Long> within(List<String> names, long low, long high) {
        return names.stream()
                .map(Long::valueOf)
                .filter(number -> number >= low && number <= high)
                .sorted()
                .toList();
    }

    private <T> List<T> numbered(String path, long low, long high, BiFunction<Long, String, T> parse) {
        List<Long> numbers = within(nodes.children(List.of(path)).get(0), low, high);
        List<Optional<String>> texts =
                texts(numbers.stream().map(number -> path + "/" + number).toList());
        return IntStream.range(0, numbers.size())
                .boxed()
                .flatMap(i -> texts.get(i).map(text -> parse.apply(numbers.get(i), text)).stream())
                .toList();
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return numbered(path("workers", pool), low, high, StoreFormat::row);
    }

    /** The server cannot filter, so rows are read from the lowest up, in growing pages, until enough are free. */
    @Override
    public List<Census> search(List<Search> searches) {
        Iterator<List<String>> names = nodes.children(searches.stream()
                        .map(each -> path("workers", each.pool()))
                        .toList())
                .iterator();
        List<Scan> scans = searches.stream()
                .map(each -> new Scan(each, within(names.next(), each.low(), each.high()), new ArrayList<>()))
                .toList();
        for (int page = FIRST_PAGE; scans.stream().anyMatch(Scan::wantsMore); page *= 4) {
            int size = page;
            List<Map.Entry<Scan, Long>> wanted = scans.stream()
                    .filter(Scan::wantsMore)
                    .flatMap(scan -> scan.numbers.stream()
                            .skip(scan.read.size())
                            .limit(size)
                            .map(number -> Map.entry(scan, number)))
                    .toList();
            Iterator<Optional<String>> texts = texts(wanted.stream()
                            .map(each -> path("workers", each.getKey().search.pool()) + "/" + each.getValue())
                            .toList())
                    .iterator();
            wanted.forEach(each -> each.getKey()
                    .read
                    .add(StoreFormat.row(each.getValue(), texts.next().orElseThrow())));
        }
        return scans.stream().map(Scan::census).toList();
    }

    private record Scan(Search search, List<Long> numbers, List<WorkerRow> read) {
        boolean wantsMore() {
            return read.size() < numbers.size()
                    && (search.countBusy() || census().free().size() < search.limit());
        }

        /** The free numbers found so far, which are those below the first row that is still unread. */
        Census census() {
            Census sofar = Census.of(read, search);
            return read.size() == numbers.size()
                    ? sofar
                    : new Census(
                            sofar.free().stream()
                                    .filter(row -> row.worker() < numbers.get(read.size()))
                                    .toList(),
                            -1);
        }
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        Iterator<Optional<String>> stand =
                change(writes.stream().map(ZooKeeperStore::change).toList()).iterator();
        return writes.stream()
                .map(write ->
                        stand.next().map(text -> StoreFormat.row(write.row().worker(), text)))
                .toList();
    }

    private static Change change(RowWrite write) {
        long worker = write.row().worker();
        String path = path("workers", write.pool()) + "/" + worker;
        return new Change(
                path,
                write.fence(),
                old -> !write.appliesTo(old.map(node -> StoreFormat.row(worker, node.text())))
                        ? List.of()
                        : Stream.concat(
                                        Stream.of(set(path, old, StoreFormat.text(write.row()))),
                                        Stream.ofNullable(write.claim())
                                                .map(claim -> set(
                                                        path("claims", write.pool()) + "/" + worker + "/"
                                                                + claim.version(),
                                                        Optional.empty(),
                                                        StoreFormat.text(claim))))
                                .toList());
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return numbered(
                path("claims", pool) + "/" + worker,
                0,
                Long.MAX_VALUE,
                (version, text) -> StoreFormat.claim(worker, text));
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> counters) {
        return StoreFormat.numbers(
                texts(counters.stream().map(ZooKeeperStore::path).toList()));
    }

    @Override
    public void insertCounters(List<NewCounter> counters) {
        change(counters.stream()
                .map(each -> new Change(
                        path(each.counter()),
                        each.fence(),
                        replace(path(each.counter()), null, Long.toString(each.value())).writes))
                .toList());
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        return StoreFormat.numbers(change(additions.stream()
                .map(each -> new Change(
                        path(each.counter()),
                        each.fence(),
                        old -> old.stream()
                                .map(node -> set(
                                        path(each.counter()),
                                        old,
                                        Long.toString(Math.addExact(
                                                Math.max(StoreFormat.number(node.text()), each.floor()),
                                                each.amount()))))
                                .toList()))
                .toList()));
    }

    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        String path = path(addition.counter());
        // The change may be tried several times, and what counts is the node that the last attempt saw.
        OptionalLong[] before = {OptionalLong.empty()};
        change(List.of(new Change(path, addition.fence(), old -> {
            before[0] = old.stream()
                    .mapToLong(node -> Math.max(StoreFormat.number(node.text()), addition.floor()))
                    .findFirst();
            return before[0].stream()
                    .filter(value -> value <= ceiling - addition.amount())
                    .mapToObj(value -> set(path, old, Long.toString(value + addition.amount())))
                    .toList();
        })));
        return before[0];
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        nodes.delete(tags.stream().map(tag -> path(new Counter(table, tag))).toList());
    }

    @Override
    public void close() {
        nodes.close();
    }
}
