package io.github.uidkit.store;

import java.util.List;
import java.util.OptionalLong;

/** Baidu UidGenerator's {@code WORKER_NODE}: each start adds a row, whose key is a worker number for ever. */
public interface WorkerNodeTable {
    /** Adds a row and returns its key. */
    long insert(String host, String process);

    /** The highest key, or empty if the table is empty or missing. */
    OptionalLong highest();

    /** The rows with keys from {@code low} to {@code high}, ascending; none if the table is missing. */
    List<Node> read(long low, long high);

    /** The columns {@code ID}, {@code HOST_NAME} and {@code PORT}. */
    record Node(long worker, String host, String process) {}
}
