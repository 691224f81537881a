package io.github.uidkit.hibernate.internal.field;

import io.github.uidkit.counter.SerialGenerator;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How many serial numbers this thread is about to need, because it is saving a list through a library that hands over the entities
 * one at a time. The first entity of each key then fetches for all. Each entity still asks with its own key, so a count that proves
 * wrong can leave a gap, but can give no wrong number.
 */
public final class Expected implements AutoCloseable {
    private static final ThreadLocal<@Nullable Expected> CURRENT = new ThreadLocal<>();

    private final Map<Series, Integer> counts = new HashMap<>();
    private final @Nullable Expected outer = CURRENT.get();

    private record Series(SerialGenerator serial, String key) {}

    Expected() {}

    void add(SerialGenerator serial, String key) {
        counts.merge(new Series(serial, key), 1, Integer::sum);
    }

    /** It holds on this thread until it is closed. */
    Expected begin() {
        CURRENT.set(this);
        return this;
    }

    /** Gives a key's count once, and 0 after that. */
    static int claim(SerialGenerator serial, String key) {
        Expected current = CURRENT.get();
        Integer count = current == null ? null : current.counts.remove(new Series(serial, key));
        return count == null ? 0 : count;
    }

    @Override
    public void close() {
        CURRENT.set(outer);
    }
}
