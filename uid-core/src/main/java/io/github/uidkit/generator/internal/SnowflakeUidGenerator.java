package io.github.uidkit.generator.internal;

import io.github.uidkit.ring.Range;
import io.github.uidkit.runtime.Host;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * The {@code snowflake} type: every call reads the clock, and closes the open range itself if its tick is over. It has
 * no ring and no timer. Any thread can plan the next range, so a paused one holds up no other.
 */
public final class SnowflakeUidGenerator extends TimedGenerator {
    private final Host host;

    public SnowflakeUidGenerator(TimedParts parts) {
        super(parts, 0);
        host = parts.context().host();
    }

    @Override
    public long getUID() {
        closeIfStale();
        return super.getUID();
    }

    @Override
    public void getUIDs(long[] ids) {
        closeIfStale();
        super.getUIDs(ids);
    }

    private void closeIfStale() {
        long now = host.millis();
        Range range = openRange();
        if (endMillis(range) <= now) {
            discard(range);
        }
    }

    @Override
    protected @Nullable Range successor(Range spent) {
        long first = planner.firstAfter(spent.last());
        return first == TickPlanner.NONE ? null : Range.of(first, planner.lastOf(first));
    }

    @Override
    OptionalDouble ringFill() {
        return OptionalDouble.empty();
    }
}
