package io.github.uidkit.internal.serial;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidFatalException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashMap;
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

    /** A long transaction may meet any number of keys. One that is forgotten begins its count again. */
    private static final int MOST_KEYS = 4096;

    private final Map<Owner, Shelf> shelves = new LinkedHashMap<>(4, 0.75f, true);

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
            shelves.put(owner, shelf);
            if (shelves.size() > MOST_KEYS) {
                shelves.remove(shelves.keySet().iterator().next());
            }
        }
        return shelf.take(count, inAll);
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
                List<String> taken = fetch(Math.max(0, count - spare.size()), inAll - spare.size());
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

        /** It takes at most an eighth of what the pattern has left, so that a gap never uses up a period. */
        private List<String> fetch(int missing, int expected) {
            long ahead = highest == null || used < USED_BEFORE_TAKING_AHEAD
                    ? 0
                    : Math.min(MOST_AHEAD, Math.min(used, serial.leftAfter(highest)) / SHARE);
            int wanted = Math.max((int) ahead, expected);
            if (wanted > missing) {
                try {
                    return serial.call(wanted, key).texts();
                } catch (UidFatalException tooFew) {
                    // Fewer were left, and this call took none. Any other fault comes again below.
                }
            }
            return serial.call(missing, key).texts();
        }
    }
}
