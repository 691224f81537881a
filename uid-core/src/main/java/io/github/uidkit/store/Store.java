package io.github.uidkit.store;

import java.util.Optional;

/**
 * Keeps marks and counters, one request at a time. Write a new store to {@link BatchStore}: one that has only this
 * interface works, but gets no recovery.
 *
 * <p>These rules cover the store and every table it hands out. One thread calls at a time. A write returns only once
 * it is durable, and is never sent twice. Every call ends within {@link StoreSettings#callTimeout()}. A call that
 * throws has an unknown outcome, and the next call connects afresh. Throw {@code UidSettingsException} for a fault
 * that needs a person; any other exception counts as an outage.
 */
public interface Store extends AutoCloseable {
    /**
     * Makes the store ready for writes: checks its format version and durability, and creates what is missing. Many processes may do so at once, and it is called again when the store may have lost what it had. A process that only reads never calls this.
     */
    void prepare();

    /** Reads a record: a small text under a key. Empty, too, on a store never prepared. */
    Optional<String> readRecord(String key);

    /** Writes a record, unless the key has one. */
    void insertRecord(String key, String text);

    /** The worker rows of one generator name and datacenter. This call does no I/O. */
    WorkerTable workers(String name, long datacenter);

    /** The counters in a table, whose name is a plain SQL identifier. This call does no I/O. */
    CounterTable counters(String table);

    /** Baidu UidGenerator's {@code WORKER_NODE}, which only SQL stores have. This call does no I/O. */
    default Optional<WorkerNodeTable> workerNodes() {
        return Optional.empty();
    }

    @Override
    void close();
}
