package io.github.uidkit.store.internal;

import io.github.uidkit.store.Store;
import io.github.uidkit.store.WorkerClaim;
import io.github.uidkit.store.WorkerNodeTable;
import io.github.uidkit.store.WorkerRow;
import io.github.uidkit.store.WorkerTable;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A store as core speaks to it. It takes requests in batches, answers them in order, and makes a batch of writes
 * conditional on their fences. The rules of {@link Store} hold. A write that throws {@link Fence.Broken} or {@link
 * io.github.uidkit.error.UidSettingsException} may be sent again; after any other failure its outcome is unknown.
 */
public interface BulkStore {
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
                    WorkerNumbers.all(rows, search.low(), search.high())
                            .filter(row -> row.version() == 0 || row.mark() < search.tick())
                            .limit(search.limit())
                            .toList(),
                    rows.stream().filter(row -> row.mark() >= search.tick()).count());
        }

        /** Works it out from a summary. It misses any number below the highest that has no row. */
        public static Census of(WorkerTable.Census summary, Search search) {
            return new Census(
                    Stream.concat(
                                    summary.passed().stream(),
                                    WorkerNumbers.all(List.of(), summary.highest() + 1, search.high()))
                            .limit(search.limit())
                            .toList(),
                    summary.busy());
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

    /** Where a counter is. */
    record Counter(String table, String tag) {}

    /** A counter to create, unless it exists. */
    record NewCounter(Counter counter, long value, int step) {}

    /** Raises a counter to the floor if it is lower, then adds the amount. */
    record Addition(Counter counter, long floor, long amount, Fence fence) {}

    /** Baidu's table. */
    interface NodeTable extends WorkerNodeTable {
        /** Adds as many rows, and returns the key of one. */
        long insert(String host, String process, int count, Fence fence);

        /** The highest key here or in a table whose name differs only in case; -1 if none; empty if that is hidden. */
        OptionalLong highestOfAnySpelling();

        @Override
        default long insert(String host, String process) {
            return insert(host, process, 1, Fence.NONE);
        }
    }

    /** As {@link Store#prepare()}. It is called again when the store may have lost what it had. */
    void prepare();

    default int largestBatch() {
        return 250;
    }

    /** Whether it can replace a record, check a fence and move a version by more than one. */
    default boolean recovers() {
        return true;
    }

    /** A text that changes whenever the store may have lost acknowledged writes; empty if it has none. */
    default String incarnation() {
        return "";
    }

    /** The server's wall clock, if it has one of its own. */
    default OptionalLong clockMillis() {
        return OptionalLong.empty();
    }

    List<Optional<String>> readRecords(List<String> keys);

    /** Returns each record as it stands afterwards, whoever wrote it. */
    List<Optional<String>> writeRecords(List<RecordWrite> writes);

    List<WorkerRow> readRows(Pool pool, long low, long high);

    default List<Census> search(List<Search> searches) {
        return searches.stream()
                .map(each -> Census.of(readRows(each.pool(), each.low(), each.high()), each))
                .toList();
    }

    /** Returns each row as it stands afterwards, whoever wrote it. */
    List<Optional<WorkerRow>> writeRows(List<RowWrite> writes);

    List<WorkerClaim> readClaims(Pool pool, long worker);

    List<OptionalLong> readCounters(List<Counter> counters);

    void insertCounters(List<NewCounter> counters);

    /** Returns each sum, or empty for a counter that does not exist. Fails rather than overflow. */
    List<OptionalLong> add(List<Addition> additions);

    /** The tags that start with a prefix of letters, digits and colons. */
    List<String> readTags(String table, String prefix);

    void deleteCounters(String table, List<String> tags);

    default Optional<NodeTable> nodeTable(String table) {
        return Optional.empty();
    }

    /** Whether a connection takes up room that the server has little of, so that an idle one should {@link #rest()}. */
    default boolean rests() {
        return false;
    }

    /** Gives up its connection until the next call. */
    default void rest() {}

    void close();
}
