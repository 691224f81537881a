package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidFatalException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * The serial numbers of one transaction that fills entities. Each call of a serial costs a commit, so a transaction that
 * has used a hundred numbers of one key in one period takes more than it needs, and keeps the rest for its next entities.
 * Whatever is left when the transaction ends is a gap. An ordinary request stays below the hundred, and leaves none.
 *
 * <p>Numbers that are kept were reserved like any others, so dropping them is always safe. They are dropped when their
 * period is over, and after a checkpoint, which would give every restored copy the same ones.
 *
 * <p>It is for one thread at a time, and never for a gap-free series.
 */
public final class SerialStock {
    private static final int USED_BEFORE_TAKING_AHEAD = 100;
    private static final int SHARE = 8;
    private static final int MOST_AHEAD = 10_000;

    /** A series with fewer numbers left than this is not taken ahead, since a gap could cost it numbers that are wanted. */
    private static final int LEAST_ROOM = 10_000;

    private static final int MANY_KEYS = 4096;

    private final Map<Owner, Shelf> shelves = new HashMap<>();
    private int mostKeys = MANY_KEYS;

    private record Owner(SerialCounter serial, String key) {}

    /** The next numbers of a key, in increasing order. */
    public List<String> take(SerialGenerator serial, String key, int count) {
        return take(serial, key, count, count);
    }

    /** The same, for a caller that knows how many it is about to take in all. Those are fetched with one call. */
    public List<String> take(SerialGenerator serial, String key, int count, int inAll) {
        Owner owner = new Owner((SerialCounter) serial, key);
        Shelf shelf = shelves.get(owner);
        if (shelf == null || shelf.isStale()) {
            shelf = new Shelf(owner.serial, key);
            forgetKeysIfMany();
            shelves.put(owner, shelf);
        }
        return shelf.take(count, inAll);
    }

    /** A long transaction may meet any number of keys. One that holds no numbers can be forgotten, and begins its count again. */
    private void forgetKeysIfMany() {
        if (shelves.size() >= mostKeys) {
            shelves.values().removeIf(shelf -> shelf.spare.isEmpty());
            mostKeys = Math.max(MANY_KEYS, 2 * shelves.size());
        }
    }

    /** What the transaction has of one key. */
    private static final class Shelf {
        private final SerialCounter serial;
        private final String key;
        private final int checkpoints;
        private final Queue<String> spare = new ArrayDeque<>();
        private long used;

        /** The highest number that it has taken. Null until it keeps some, or has used enough to take ahead. */
        private @Nullable SerialParts highest;

        Shelf(SerialCounter serial, String key) {
            this.serial = serial;
            this.key = key;
            checkpoints = serial.checkpoints();
        }

        boolean isStale() {
            return serial.isStopped()
                    || serial.checkpoints() != checkpoints
                    || (highest != null && serial.periodIsOver(highest));
        }

        List<String> take(int count, int inAll) {
            if (spare.size() < Math.max(count, inAll)) {
                List<String> taken = fetch(Math.max(count, inAll) - spare.size());
                spare.addAll(taken);
                if (!taken.isEmpty() && (used + count >= USED_BEFORE_TAKING_AHEAD || spare.size() > count)) {
                    highest = serial.parse(taken.get(taken.size() - 1));
                }
            }
            used += count;
            List<String> numbers = new ArrayList<>(count);
            while (numbers.size() < count) {
                numbers.add(spare.remove());
            }
            return numbers;
        }

        /** A list takes all of its numbers or none. What is taken ahead is at most an eighth of what the pattern has left. */
        private List<String> fetch(int needed) {
            long room = highest == null || used < USED_BEFORE_TAKING_AHEAD ? 0 : serial.leftAfter(highest);
            int wanted = room < LEAST_ROOM ? 0 : (int) Math.min(MOST_AHEAD, Math.min(used, room) / SHARE);
            if (wanted > needed) {
                try {
                    return serial.call(wanted, key).texts();
                } catch (UidFatalException tooFew) {
                    // Fewer were left, and this call took none. Any other fault comes again below.
                }
            }
            return serial.call(needed, key).texts();
        }
    }
}
