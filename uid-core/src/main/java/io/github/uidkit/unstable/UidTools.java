package io.github.uidkit.unstable;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.generator.UidSource;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.status.Verdict;
import io.github.uidkit.status.WorkerReport;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** What a front needs of its {@code Uids} beyond what the manual shows. Any thread may call. It may change in any release. */
public interface UidTools {
    /** Starts the configured generators now, as {@code build()} does unless it was told to start them on first use. */
    void start();

    /** The generators' names as the settings write them, started or not. The first is always {@code default}. */
    List<String> names();

    /** A generator's type. This does not start it. */
    GeneratorType type(String name);

    /** What a generator is. This does not start it. */
    GeneratorInfo describe(String name);

    /** The calls of a generator whose IDs are 64-bit numbers, whether they are time-based or counted. */
    UidSource numbers(String name);

    /**
     * Backfilled IDs for one time, as text and without blocking. A time that is too late fails the future.
     *
     * @param key the shard key in digits, if the layout has shard bits; otherwise empty
     * @throws IllegalArgumentException if the count is out of bounds, the key does not suit the generator, or the time is too early
     */
    CompletableFuture<List<String>> nextAtAsync(String name, Instant time, int count, String key);

    /** Every row of a Leaf table in the store of {@code default}, as segments. */
    LeafTable leafTable(String table);

    /** {@link SerialGenerator#parse}, without starting the serial. */
    SerialParts parseSerial(String name, String number);

    /**
     * Whether the store has reserved a value of a {@code segment}, {@code counter} or {@code serial}. This only reads the store.
     *
     * @param value the digits, or the serial number as it was issued
     * @throws IllegalArgumentException if the generator could not have written the value
     */
    boolean hasReserved(String name, String value);

    /**
     * Frees the worker numbers that a wrong clock has {@linkplain WorkerReport.Holder#ahead() reserved far ahead}, and
     * returns them as they were. Stop their holders first. IDs that bear the wrong date may be issued again on that date.
     */
    List<WorkerReport.Holder> freeWorkersAhead(String name);

    /** One generator's figures, or empty if it has neither started nor met a problem. */
    Optional<GeneratorStatus> status(String name);

    /** One of {@code Uids.verdicts()}. */
    Verdict verdict(String name);

    /**
     * What tells a started generator's store from any other. It is kept in the store, so a failover does not change it.
     * Stepped stores give a list with commas, and a generator with no store gives the empty text. This does not block.
     */
    CompletableFuture<String> storeIdentity(String name);

    /** Starts one generator of any type, and waits for that. */
    void start(String name);
}
