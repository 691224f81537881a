package io.github.uidkit.mongodb;

import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.Projections;
import com.mongodb.client.model.Sorts;
import com.mongodb.client.model.WriteModel;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bson.Document;
import org.bson.conversions.Bson;
import org.jspecify.annotations.Nullable;

/**
 * The store in MongoDB: one collection, whose UUID is the incarnation, since a restored dump makes the collection anew.
 *
 * <p>A single server has no transactions, so a write's fences are checked before it and again after it. One that broke in
 * between leaves a write that is never acknowledged, which costs at most a gap.
 */
final class MongoStore implements BatchStore {
    static final String COLLECTION = "uid";
    private static final int FORMAT = 1;

    /** At worst, each addition of a batch waits for a majority by itself. */
    private static final int LARGEST_BATCH = 64;

    private static final long RESTORE_WATCH_NANOS = 250_000_000;

    private final MongoLink link;
    private final StoreSettings settings;
    private final MongoServer server;
    private @Nullable String knownUuid;

    MongoStore(MongoLink link, StoreSettings settings) {
        this.link = link;
        this.settings = settings;
        server = new MongoServer(link, settings);
    }

    private <T> T use(Function<MongoCollection<Document>, T> work) {
        return link.use(database -> work.apply(database.getCollection(COLLECTION)));
    }

    private List<Optional<Document>> find(Stream<String> wanted) {
        List<String> ids = wanted.toList();
        Map<Object, Document> found = new HashMap<>();
        use(all -> all.find(Filters.in("_id", ids))
                        .projection(Projections.exclude(Documents.CLAIMS))
                        .into(new ArrayList<>()))
                .forEach(document -> found.put(document.get("_id"), document));
        return ids.stream().map(id -> Optional.ofNullable(found.get(id))).toList();
    }

    private void write(Stream<WriteModel<Document>> writes) {
        use(all -> all.bulkWrite(writes.toList()));
    }

    private <T> T fenced(Stream<Fence> given, Supplier<T> write) {
        List<Fence> fences =
                given.filter(fence -> !fence.equals(Fence.NONE)).distinct().toList();
        check(fences);
        T result = write.get();
        check(fences);
        return result;
    }

    private void check(List<Fence> fences) {
        if (!fences.isEmpty()) {
            Iterator<Optional<String>> texts =
                    readRecords(fences.stream().map(Fence::key).toList()).iterator();
            String incarnation = server.uuid().orElse("gone");
            fences.forEach(fence -> fence.check(texts.next().orElse(null), incarnation));
        }
    }

    @Override
    public void prepare() {
        if (!hasFormat()) {
            if (!settings.createSchema() && server.uuid().isEmpty()) {
                throw new UidSettingsException("The collection " + COLLECTION + " is missing from " + settings
                        + ", and uid.store.create-schema is false. Have it created, empty.");
            }
            write(Stream.of(Documents.insertUnlessThere(Documents.FORMAT, new Document("version", FORMAT))));
        }
    }

    private boolean hasFormat() {
        long format = find(Stream.of(Documents.FORMAT))
                .get(0)
                .map(found -> Documents.number(found, "version"))
                .orElse(0L);
        if (format > FORMAT) {
            throw new UidSettingsException(settings + " is in format " + format + ", and this UidKit reads only up to "
                    + FORMAT + ". Upgrade UidKit.");
        }
        return format > 0;
    }

    @Override
    public Incarnation incarnation() {
        String uuid = server.uuid().orElse("gone");
        if (knownUuid != null && !uuid.equals(knownUuid)) {
            requireRestored();
        }
        knownUuid = uuid;
        return new Incarnation(uuid, List.of(uuid), uuid, uuid);
    }

    @Override
    public StoreTraits traits() {
        return server.traits();
    }

    /** A restore passes over a document whose key is there already, so nothing may be created while it still inserts. */
    private void requireRestored() {
        long before = use(MongoCollection::countDocuments);
        LockSupport.parkNanos(RESTORE_WATCH_NANOS);
        if (use(MongoCollection::countDocuments) != before) {
            throw new UidUnavailableException("The collection " + COLLECTION + " of " + settings
                    + " is new and still growing, as while a dump is being restored.");
        }
    }

    @Override
    public OptionalLong clockMillis() {
        return OptionalLong.of(server.clockMillis());
    }

    @Override
    public List<Finding> check() {
        return server.check(this::hasFormat);
    }

    @Override
    public int largestBatch() {
        return LARGEST_BATCH;
    }

    @Override
    public List<Optional<String>> readRecords(List<String> keys) {
        return find(keys.stream().map(Documents::recordId)).stream()
                .map(found -> found.map(record -> record.getString(Documents.TEXT)))
                .toList();
    }

    @Override
    public Page listKeys(Optional<String> from) {
        return page(Documents.recordId(""), "", from);
    }

    @Override
    public Page listTags(String table, String prefix, Optional<String> from) {
        return page(Documents.counterId(new Counter(table, "")), prefix, from);
    }

    /** What follows a start in each ID that has that start and then a prefix. Such IDs sort together. */
    private Page page(String start, String prefix, Optional<String> after) {
        String least = start + prefix;
        String beyond = least.substring(0, least.length() - 1) + (char) (least.charAt(least.length() - 1) + 1);
        return Page.ordered(use(all -> all.find(Filters.and(
                        after.map(last -> Filters.gt("_id", start + last)).orElse(Filters.gte("_id", least)),
                        Filters.lt("_id", beyond)))
                .projection(Projections.include("_id"))
                .sort(Sorts.ascending("_id"))
                .limit(Page.SIZE)
                .map(found -> found.getString("_id").substring(start.length()))
                .into(new ArrayList<>())));
    }

    @Override
    public List<Optional<String>> writeRecords(List<RecordWrite> writes) {
        return fenced(writes.stream().map(RecordWrite::fence), () -> {
            write(writes.stream().map(Documents::write));
            return readRecords(writes.stream().map(RecordWrite::key).toList());
        });
    }

    @Override
    public List<WorkerRow> readRows(Pool pool, long low, long high) {
        return List.copyOf(rows(range(pool, low, high)).values());
    }

    /** One query reads the rows of all the searches. */
    @Override
    public List<Census> search(List<Search> searches) {
        NavigableMap<String, WorkerRow> rows = rows(Filters.or(searches.stream()
                .map(each -> range(each.pool(), each.low(), each.high()))
                .toList()));
        return searches.stream()
                .map(each -> {
                    String low = Documents.workerId(each.pool(), each.low());
                    String high = Documents.workerId(each.pool(), each.high());
                    return Census.of(
                            each.low() > each.high()
                                    ? List.of()
                                    : List.copyOf(
                                            rows.subMap(low, true, high, true).values()),
                            each);
                })
                .toList();
    }

    private static Bson range(Pool pool, long low, long high) {
        return Filters.and(
                Filters.gte("_id", Documents.workerId(pool, low)), Filters.lte("_id", Documents.workerId(pool, high)));
    }

    /** Worker rows by their documents' IDs, which sort by pool and then by number. */
    private NavigableMap<String, WorkerRow> rows(Bson filter) {
        NavigableMap<String, WorkerRow> rows = new TreeMap<>();
        use(all -> all.find(filter)
                        .projection(Projections.exclude(Documents.CLAIMS))
                        .into(new ArrayList<>()))
                .forEach(found -> rows.put(found.getString("_id"), Documents.row(found)));
        return rows;
    }

    @Override
    public List<Optional<WorkerRow>> writeRows(List<RowWrite> writes) {
        return fenced(writes.stream().map(RowWrite::fence), () -> {
            write(writes.stream().map(Documents::write));
            return find(writes.stream()
                            .map(write ->
                                    Documents.workerId(write.pool(), write.row().worker())))
                    .stream()
                    .map(found -> found.map(Documents::row))
                    .toList();
        });
    }

    @Override
    public List<WorkerClaim> readClaims(Pool pool, long worker) {
        return use(all -> Optional.ofNullable(
                        all.find(Filters.eq(Documents.workerId(pool, worker))).first()))
                .map(Documents::claims)
                .orElse(List.of());
    }

    @Override
    public List<OptionalLong> readCounters(List<Counter> counters) {
        return find(counters.stream().map(Documents::counterId)).stream()
                .map(MongoStore::value)
                .toList();
    }

    static OptionalLong value(Optional<Document> counter) {
        return counter.stream()
                .mapToLong(found -> Documents.number(found, Documents.VALUE))
                .findFirst();
    }

    @Override
    public void insertCounters(List<NewCounter> counters) {
        fenced(counters.stream().map(NewCounter::fence), () -> {
            write(counters.stream()
                    .map(each -> Documents.insertUnlessThere(
                            Documents.counterId(each.counter()), new Document(Documents.VALUE, each.value()))));
            return true;
        });
    }

    @Override
    public List<OptionalLong> add(List<Addition> additions) {
        return fenced(additions.stream().map(Addition::fence), () -> {
            List<OptionalLong> before = additions.size() > 1
                    ? readCounters(additions.stream().map(Addition::counter).toList())
                    : List.of(OptionalLong.empty());
            return use(all -> Additions.make(all, additions, before));
        });
    }

    /** The filter keeps the sum below the ceiling, so this pipeline's {@code $add} cannot overflow. */
    @Override
    public OptionalLong addUpTo(Addition addition, long ceiling) {
        long highest = ceiling - addition.amount();
        Document raised = new Document("$max", List.of("$" + Documents.VALUE, addition.floor()));
        return fenced(Stream.of(addition.fence()), () -> {
            OptionalLong before = addition.floor() > highest
                    ? OptionalLong.empty()
                    : use(all -> value(Optional.ofNullable(all.findOneAndUpdate(
                            Filters.and(
                                    Filters.eq(Documents.counterId(addition.counter())),
                                    Filters.lte(Documents.VALUE, highest)),
                            List.of(new Document(
                                    "$set",
                                    new Document(
                                            Documents.VALUE,
                                            new Document("$add", List.of(raised, addition.amount())))))))));
            if (before.isEmpty()) {
                before = readCounters(List.of(addition.counter())).get(0);
                if (before.isPresent() && Math.max(before.getAsLong(), addition.floor()) <= highest) {
                    // It was made or set back between the two requests. This value would say that the amount was added.
                    throw new Fence.Broken();
                }
            }
            return before.stream()
                    .map(value -> Math.max(value, addition.floor()))
                    .findFirst();
        });
    }

    @Override
    public void deleteCounters(String table, List<String> tags) {
        use(all -> all.deleteMany(Filters.in(
                "_id",
                tags.stream()
                        .map(tag -> Documents.counterId(new Counter(table, tag)))
                        .toList())));
    }

    @Override
    public void close() {
        link.close();
    }
}
