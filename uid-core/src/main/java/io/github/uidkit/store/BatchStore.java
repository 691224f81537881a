package io.github.uidkit.store;

import io.github.uidkit.status.Finding;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps records, worker rows and counters. It takes requests in batches, and makes its writes conditional on
 * {@linkplain Fence fences}. The module {@code uid-store-testkit} checks an implementation.
 *
 * <p>One thread calls at a time. A batch is never empty, and its answers come in the order of its requests. A write returns
 * only once it is durable, and the store never sends it twice. Every call ends within {@link StoreSettings#callTimeout()}.
 *
 * <p>Throw {@code UidSettingsException} for a fault that needs a person. After that, or after {@link Fence.Broken}, UidKit may
 * send a write again. Any other exception counts as an outage: the write's outcome is unknown, and the next call connects
 * afresh.
 */
public interface BatchStore extends AutoCloseable {
    /** The worker numbers of one generator name and datacenter. */
    record Pool(String name, long datacenter) {}

    /** Asks for the lowest numbers from {@code low} to {@code high} that are free at a tick, up to {@code limit}. */
    record Search(Pool pool, long low, long high, long tick, int limit, boolean countBusy) {}

    /**
     * The answer to a search.
     *
     * @param free in ascending order, the rows whose marks are below the tick, and numbers that were never used
     * @param busy how many rows are at or above the tick; it may be -1 if nobody asked
     */
    record Census(List<WorkerRow> free, long busy) {
        /** Works it out from all rows of the range. */
        public static Census of(List<WorkerRow> rows, Search search) {
            return new Census(
                    WorkerRow.everyNumber(rows, search.low(), search.high())
                            .filter(row -> row.version() == 0 || row.mark() < search.tick())
                            .limit(search.limit())
                            .toList(),
                    rows.stream().filter(row -> row.mark() >= search.tick()).count());
        }
    }

    /** Writes a row, and its claim with it, if the stored one has the version and owner expected. Version 0 is no row. */
    record RowWrite(
            Pool pool,
            WorkerRow expected,
            WorkerRow row,
            @Nullable WorkerClaim claim,
            Fence fence) {
        public boolean appliesTo(Optional<WorkerRow> stored) {
            return stored.map(old ->
                            old.version() == expected.version() && old.owner().equals(expected.owner()))
                    .orElse(expected.version() == 0);
        }
    }

    /** Writes a record if it has the text expected; null expects none. */
    record RecordWrite(String key, @Nullable String expected, String text, Fence fence) {}

    /** Where a counter is. The table's name is a plain SQL identifier, and the tag is any text. */
    record Counter(String table, String tag) {
        /** Whether a name is safe to write into SQL: letters, digits and underscores, with at most a schema before them. */
        public static boolean isPlainTable(String name) {
            return name.matches("([A-Za-z_]\\w{0,62}\\.)?[A-Za-z_]\\w{0,62}");
        }
    }

    /** A counter to create, unless it exists. The step is a hint for Leaf servers that share the table. */
    record NewCounter(Counter counter, long value, int step, Fence fence) {}

    /** Raises a counter to the floor if it is lower, then adds the amount. */
    record Addition(Counter counter, long floor, long amount, Fence fence) {}

    /**
     * One part of a listing. A listing has all that was there throughout it, in any order, and may have an item twice. A page
     * may be empty though more follow. The work for one page should not grow with the store, since callers wait meanwhile.
     *
     * @param next what to ask for to get the next part; empty after the last
     */
    record Page(List<String> items, Optional<String> next) {
        /** How many items a store should aim to put on a page. */
        public static final int SIZE = 1000;

        /** The same part of the listing, with only some of its items. */
        public Page where(Predicate<String> wanted) {
            return new Page(items.stream().filter(wanted).toList(), next);
        }

        /** The only page, for a store that cannot list in parts. */
        public static Page whole(List<String> items) {
            return new Page(items, Optional.empty());
        }

        /** For a store that lists up to {@link #SIZE} items in its own order, from after the one asked for. */
        public static Page ordered(List<String> items) {
            return new Page(items, items.size() < SIZE ? Optional.empty() : Optional.of(items.get(items.size() - 1)));
        }
    }

    /**
     * Makes the store ready for writes: checks its format version, and creates what is missing. Many processes
     * may do so at once. A process that only reads never calls this.
     */
    void prepare();

    /** Reads records, which are small texts under keys. All are empty on a store that was never prepared. */
    List<Optional<String>> readRecords(List<String> keys);

    /**
     * The keys that have no slash. Those that have one are as many as a serial's keys, so override this where the server can pass
     * over them. The rules are those of {@link #listKeys}.
     */
    default Page listNameKeys(Optional<String> from) {
        return listKeys(from).where(key -> !key.contains("/"));
    }

    /** The keys of all records; none on a store that was never prepared. The first page is asked for with an empty value. */
    Page listKeys(Optional<String> from);

    /** Returns each record as it stands afterwards, whoever wrote it. */
    List<Optional<String>> writeRecords(List<RecordWrite> writes);

    /** The rows numbered from {@code low} to {@code high}, both included, in ascending order. */
    List<WorkerRow> readRows(Pool pool, long low, long high);

    /** Returns each row as it stands afterwards, whoever wrote it. */
    List<Optional<WorkerRow>> writeRows(List<RowWrite> writes);

    /** The claims on a number, by ascending version. A store may keep only the latest, as long as that is 1,000 or more. */
    List<WorkerClaim> readClaims(Pool pool, long worker);

    List<OptionalLong> readCounters(List<Counter> counters);

    void insertCounters(List<NewCounter> counters);

    /** Returns each sum, or empty for a counter that does not exist. Fails rather than overflow. */
    List<OptionalLong> add(List<Addition> additions);

    /**
     * Adds only if the sum is at most the ceiling, and otherwise changes nothing. Either way it returns what the counter
     * was before, or the floor if that is higher; so the caller can tell which happened. Empty if there is no such counter.
     */
    OptionalLong addUpTo(Addition addition, long ceiling);

    /**
     * Creates a counter, adds an amount to it and writes a record, all or nothing, and says whether it did. It does nothing if the
     * counter exists, or the record is not as expected. The two have the same fence. Override this where it takes one commit, which
     * makes the first number of a serial's key quicker. After false, UidKit takes the steps one at a time.
     */
    default boolean insertWithRecord(NewCounter counter, long amount, RecordWrite record) {
        return false;
    }

    /**
     * The tags of a table that start with a prefix of letters, digits, dashes and colons; none if the table is missing. The first
     * page is asked for with an empty value.
     */
    Page listTags(String table, String prefix, Optional<String> from);

    void deleteCounters(String table, List<String> tags);

    /** Override this where the server can answer without sending every row. */
    default List<Census> search(List<Search> searches) {
        return searches.stream()
                .map(each -> Census.of(readRows(each.pool(), each.low(), each.high()), each))
                .toList();
    }

    default int largestBatch() {
        return 250;
    }

    /**
     * Waits until every write that has passed its fence, in any process, can be read or has failed. {@code uid move} breaks
     * all fences, calls this, and then takes what it reads as final. Override it if a write can check its fence first and
     * commit later, as a SQL transaction does.
     *
     * @param counterTables the tables to wait for, besides the records and the worker rows
     */
    default void awaitWrites(List<String> counterTables) {}

    /**
     * Runs work that makes very many calls to this store, as the copy of {@code uid move} does. Its writes need be durable only when
     * this returns. Override it if a call on its own costs more as the store grows.
     */
    default void inBulk(Runnable work) {
        work.run();
    }

    /**
     * What the server is now. Without this no failover is noticed, so give {@link Incarnation#NONE} only if the server never
     * loses a write, or cannot tell. It is asked only of a store that some process has prepared, and throws if the
     * server takes no writes. Unless this process has called {@link #prepare()}, it must write nothing.
     */
    Incarnation incarnation();

    /** What the store is, and what it would survive. It writes nothing, and may be called on a store that was never prepared. */
    StoreTraits traits();

    /** The server's wall clock, if it has one of its own. */
    default OptionalLong clockMillis() {
        return OptionalLong.empty();
    }

    /**
     * Says what else {@code uid check} and the warnings at start should show, such as missing rights. It writes nothing, and may
     * be called on a store that was never prepared.
     */
    default List<Finding> check() {
        return List.of();
    }

    /**
     * Throws {@code UidSettingsException} if this set-up is too risky for a name that has never been used. Names in use
     * are not asked about. It writes nothing, and may be called on a store that was never prepared.
     *
     * @param counterTable where the name would keep a counter; empty for a time-based one
     */
    default void requireFitForNewName(Optional<String> counterTable) {}

    /** What the store offers besides, if it is a SQL database. This call does no I/O. */
    default Optional<SqlAccess> sql() {
        return Optional.empty();
    }

    /** Gives up the connection until the next call, if the server has little room for idle ones. */
    default void releaseConnection() {}

    /** Reads one record. */
    default Optional<String> readRecord(String key) {
        return readRecords(List.of(key)).get(0);
    }

    /**
     * Closes every connection and ends every thread. That is also done before a snapshot of the process, so a later call
     * must connect afresh.
     */
    @Override
    void close();
}
