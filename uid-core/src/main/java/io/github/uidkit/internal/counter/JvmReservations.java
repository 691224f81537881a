package io.github.uidkit.internal.counter;

import io.github.uidkit.internal.loop.Task;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.SqlAccess;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * How far all of this JVM's generators have reserved one counter of a database that tests empty. Spring keeps several test contexts
 * alive, each with its own segments in hand. Whichever rebuilds the counter must go on above those of the others too.
 */
final class JvmReservations {
    private static final Map<List<Object>, JvmReservations> BY_COUNTER = new ConcurrentHashMap<>();

    private final Set<Task> holders = Collections.newSetFromMap(new WeakHashMap<>());

    /** Where each reserved stretch ends, by where it begins. Stretches that touch are one. */
    private final TreeMap<Long, Long> ends = new TreeMap<>();

    private JvmReservations() {}

    /**
     * Enters a task as one of the counter's users.
     *
     * @param inMemory whether the database is in memory. Once nobody uses such a one, another of its name is a new database
     */
    static JvmReservations join(Task task, SqlAccess database, BatchStore.Counter counter, boolean inMemory) {
        String place = database.lend(connection ->
                connection.getMetaData().getURL() + " " + connection.getCatalog() + " " + connection.getSchema());
        JvmReservations shared = BY_COUNTER.computeIfAbsent(List.of(place, counter), unused -> new JvmReservations());
        shared.add(task, inMemory);
        return shared;
    }

    private synchronized void add(Task task, boolean inMemory) {
        holders.removeIf(Task::isStopped);
        if (inMemory && holders.isEmpty()) {
            ends.clear();
        }
        holders.add(task);
    }

    /**
     * Takes in a reservation, and says whether all of it is new. Two that were on their way at the same time can overlap, if the
     * counter was emptied between them.
     */
    synchronized boolean take(long first, long end) {
        Map.Entry<Long, Long> below = ends.lowerEntry(end);
        boolean isNew = below == null || below.getValue() <= first;
        long from = first;
        long to = end;
        while ((below = ends.floorEntry(to)) != null && below.getValue() >= from) {
            from = Math.min(from, below.getKey());
            to = Math.max(to, below.getValue());
            ends.remove(below.getKey());
        }
        ends.put(from, to);
        return isNew;
    }

    synchronized long highest() {
        return ends.isEmpty() ? 0 : ends.lastEntry().getValue();
    }
}
