package io.github.uidkit.internal.admission;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.TreeSet;

/** The highest values that one query has read of one column, by key. It knows when another query would tell more. */
final class Tops {
    /** What is kept of a serial with keys must fit a small heap. */
    private static final int MOST_KEYS = 5000;

    /** How many values of each key are kept besides the highest of all. */
    private static final int DEPTH_OF_A_KEY = 8;

    /** A smaller block of hand-made rows than this is seen whole by a second query, and so is what lies below it. */
    private static final int DEEP = 2000;

    /** A scan keeps this many of the highest values of all keys. A scrambled series' own are low, so those go first. */
    private static final int MOST_KEPT_DEEP = 50_000;

    final Probe probe;
    final Form form;
    final int depth;

    /** Whether the query must give each value once, which costs more. */
    final boolean isDistinct;

    private final Map<String, OfKey> byKey = new HashMap<>();
    private final PriorityQueue<High> highest = new PriorityQueue<>(Comparator.comparingLong(High::number));
    private long rows;
    private boolean hasEveryKey = true;

    /** What is kept of one key. */
    private static final class OfKey {
        final TreeSet<Long> numbers = new TreeSet<>();

        /** How many of its values have not been among the highest of all. */
        long lower;
    }

    private record High(long number, OfKey key) {}

    private Tops(Probe probe, Form form, int depth, boolean isDistinct) {
        this.probe = probe;
        this.form = form;
        this.depth = depth;
        this.isDistinct = isDistinct;
    }

    /** For a query that gives only its first rows. */
    static Tops few(Probe probe) {
        return new Tops(probe, probe.form, ((Form.Numbered) probe.form).depth(), false);
    }

    /** For a query that gives every row. */
    static Tops ofScan(Probe probe) {
        return new Tops(probe, probe.form, MOST_KEPT_DEEP, false);
    }

    void add(String value) {
        rows++;
        String text = value.strip();
        if (Objects.requireNonNull(probe.definition).isNumber()) {
            text = text.replaceFirst("\\.0*$", "");
            text = "0".repeat(Math.max(0, form.shortest() - text.length())) + text;
        }
        form.read(text).ifPresent(read -> keep(read.getKey(), read.getValue()));
    }

    private void keep(String ownKey, long number) {
        boolean fits = byKey.size() < MOST_KEYS || byKey.containsKey(ownKey);
        hasEveryKey &= fits;
        String key = fits ? ownKey : Answer.NO_KEY;
        OfKey own = byKey.computeIfAbsent(key, unused -> new OfKey());
        if (own.numbers.add(number)) {
            highest.add(new High(number, own));
        }
        if (highest.size() > MOST_KEPT_DEEP) {
            OfKey loser = highest.remove().key;
            if (++loser.lower > DEPTH_OF_A_KEY) {
                loser.numbers.pollFirst();
            }
        }
    }

    /**
     * The query to follow this one, if any. Values that may have unseen ones below them are stepped over. That is too dear if they
     * lie in the upper half of the room, or are one placeholder in many rows, so more are read. If even those are a block up to the
     * very end, which nothing can step over, what lies below the block is read too.
     */
    Optional<Tops> further() {
        OfKey only = byKey.get(Answer.NO_KEY);
        if (rows < depth || only == null || !form.equals(probe.form)) {
            return Optional.empty();
        }
        TreeSet<Long> numbers = only.numbers;
        Form.Numbered whole = (Form.Numbered) form;
        if (depth < DEEP) {
            long room = Math.min(
                    whole.largest(), Objects.requireNonNull(probe.definition).capacity());
            boolean repeats = numbers.size() < rows;
            return repeats || numbers.last() > room / 2
                    ? Optional.of(new Tops(probe, form, DEEP, repeats))
                    : Optional.empty();
        }
        if (numbers.last() < whole.largest() || numbers.first() <= Rule.FAR) {
            return Optional.empty();
        }
        Tops below = new Tops(probe, whole.upTo(numbers.first() - Rule.FAR), whole.depth(), isDistinct);
        numbers.forEach(number -> below.keep(Answer.NO_KEY, number));
        return Optional.of(below);
    }

    /** For a query that gave only its first rows. */
    void answerWithHighest() {
        answer(rows < depth);
    }

    void answer(boolean sawEveryRow) {
        Map<String, Answer.Values> found = new TreeMap<>();
        byKey.forEach((key, kept) -> found.put(
                key, new Answer.Values(List.copyOf(kept.numbers), sawEveryRow && kept.lower <= DEPTH_OF_A_KEY)));
        probe.answer = new Answer.Found(found, hasEveryKey);
    }
}
