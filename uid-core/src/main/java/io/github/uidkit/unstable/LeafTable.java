package io.github.uidkit.unstable;

import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The rows of a table in the shape of Leaf's {@code leaf_alloc}, each as a {@code segment} generator. Any thread may call. */
public interface LeafTable {
    /**
     * The generator for a row, which starts on first use; empty if there is no such row. Tags are case-sensitive, a new row
     * is found within seconds, and none is ever created. This does not block.
     */
    CompletableFuture<Optional<UidCounter>> counter(String tag);

    /** The figures of the rows that are in use, named by their tags. */
    List<GeneratorStatus> status();

    /**
     * The verdict on every row, in use or not, as of {@code Uids.askStores}. While no row is known there is one verdict,
     * with an empty name, on the table itself.
     */
    List<Verdict> verdicts();

    /** The tags whose {@code max_id} is past an ID, and which may therefore have given it. This only reads the store. */
    List<String> tagsPast(long id);

    /** Runs recovery by hand on every row, and says what that did to each. */
    List<String> recover();

    /** Runs recovery by hand on one row, going on from above the largest ID in use; give -1 if that is not known. */
    String recover(String tag, long largestId);
}
