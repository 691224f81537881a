package io.github.uidkit.internal.admission;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** The spans of numbers that nothing has taken. */
final class FreeSpans {
    /** Both ends are included. */
    record Span(long low, long high) {
        long size() {
            return high - low;
        }
    }

    private final List<Span> taken = new ArrayList<>();

    void take(long low, long high) {
        taken.add(new Span(low, high));
    }

    /** The longest free span between two numbers; empty if all are taken. */
    Optional<Span> longest(long low, long high) {
        List<Span> free = new ArrayList<>();
        long from = low;
        for (Span span :
                taken.stream().sorted(Comparator.comparingLong(Span::low)).toList()) {
            if (span.low > from && from <= high) {
                free.add(new Span(from, Math.min(high, span.low - 1)));
            }
            if (span.high >= high) {
                return free.stream().max(Comparator.comparingLong(Span::size));
            }
            from = Math.max(from, span.high + 1);
        }
        if (from <= high) {
            free.add(new Span(from, high));
        }
        return free.stream().max(Comparator.comparingLong(Span::size));
    }
}
