package io.github.uidkit.sim;

import io.github.uidkit.store.BatchStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * All that has ever been written to one store, whether or not the store still knows it. {@link Limits} compares this with a copy
 * that is put back, to tell what the loss took.
 */
final class History {
    /** The period that a pattern with no date has. */
    private static final String NO_PERIOD = "2000-01-01T00:00:";

    /** A point in the history. Many can share one time, so they are numbered too. */
    record Step(long number, long millis) {
        boolean isAfter(Step other) {
            return number > other.number;
        }
    }

    /** Numbers that one process took from one row. The uses that a store has on record form a list, the latest first. */
    record Use(long millis, String tag, long count, Use earlier) {}

    /** The highest number that has been reserved from a row, and the last reservation. */
    record Top(long number, Step last) {}

    /**
     * A recovery whose plan was stored.
     *
     * @param from the point up to which the data that it began from was whole
     */
    record Recovered(Step at, Step from, String record) {
        /** When it was planned, by its own process's clock. */
        long plannedMillis() {
            return Long.parseLong(record.split(";")[3]);
        }
    }

    /** A write that reserved a worker number up to a tick. */
    record Leased(Step at, long worker, long mark, boolean isClaim) {}

    final Map<String, Top> tops = new HashMap<>();
    final List<Recovered> recoveries = new ArrayList<>();
    final List<Leased> leases = new ArrayList<>();

    /** The uses that processes have reported to the data that is now in service. */
    Use onRecord;

    /** After a loss and until its recovery, the point up to which the data is whole; otherwise null. */
    Step wholeTo;

    /** Is told of each recovery. */
    Consumer<Recovered> onRecovery = recovery -> {};

    World world = new World(0);

    private final Map<Node, List<Use>> unreported = new IdentityHashMap<>();
    private long steps;

    Step step() {
        return new Step(++steps, World.START.toEpochMilli() + world.nowNanos / 1_000_000);
    }

    void took(Node node, String tag, long count) {
        unreported.computeIfAbsent(node, unused -> new ArrayList<>()).add(new Use(step().millis, tag, count, null));
    }

    void reported(Node node) {
        for (Use use : unreported.getOrDefault(node, List.of())) {
            onRecord = new Use(use.millis, use.tag, use.count, onRecord);
        }
        unreported.remove(node);
    }

    void reservedFrom(String tag, Map<BatchStore.Counter, Long> counters) {
        Top top = tops.get(tag);
        tops.put(tag, new Top(Math.max(number(tag, counters), top == null ? 0 : top.number), step()));
    }

    /** The number that a row gives next. A key's row has its period's skip added. */
    static long number(String tag, Map<BatchStore.Counter, Long> counters) {
        long value = counters.getOrDefault(MemoryStore.tag(tag), 1L);
        if (key(tag).isEmpty()) {
            return value;
        }
        int nameEnd = tag.indexOf(':', "serial:".length()) + 1;
        String period = tag.substring(nameEnd, tag.length() - key(tag).length());
        String skip = tag.substring(0, nameEnd) + "skip:" + (period.isEmpty() ? NO_PERIOD : period);
        return value + counters.getOrDefault(MemoryStore.tag(skip.substring(0, skip.length() - 1)), 0L);
    }

    /** The caller's key in a serial's tag, as it is written there; empty if it has none. */
    static String key(String tag) {
        return tag.startsWith("serial:") && tag.contains(".") ? tag.substring(tag.lastIndexOf(':') + 1) : "";
    }

    void leased(BatchStore.RowWrite write) {
        // A recovery also raises the marks of numbers that are held, but nobody issues up to those.
        if (write.row().version() == write.expected().version() + 1) {
            leases.add(new Leased(step(), write.row().worker(), write.row().mark(), write.claim() != null));
        }
    }

    void recovered(String record) {
        Step at = step();
        Recovered recovery = new Recovered(at, wholeTo == null ? at : wholeTo, record);
        recoveries.add(recovery);
        wholeTo = null;
        onRecovery.accept(recovery);
    }
}
