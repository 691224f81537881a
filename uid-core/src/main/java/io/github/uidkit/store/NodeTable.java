package io.github.uidkit.store;

import java.util.List;
import java.util.OptionalLong;

/** Baidu UidGenerator's {@code WORKER_NODE}, which only SQL stores have. Each row's key is a worker number for ever. */
public interface NodeTable {
    /** The columns {@code ID}, {@code HOST_NAME} and {@code PORT}. */
    record Node(long worker, String host, String process) {}

    /** Adds as many rows, and returns the key of one. */
    long insert(String host, String process, int count, Fence fence);

    /** The highest key, or empty if the table is empty or missing. */
    OptionalLong highest();

    /** The highest key here or in a table whose name differs only in case; -1 if none; empty if that is hidden. */
    OptionalLong highestOfAnySpelling();

    /** The rows with keys from {@code low} to {@code high}, ascending; none if the table is missing. */
    List<Node> read(long low, long high);
}
