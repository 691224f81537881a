package io.github.uidkit.internal.admission;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The highest values that one query has read of one column, by key. It knows when another query would tell more. */
final class Tops {
    /** What is kept of a serial with keys must fit a small heap. */
    private static final int MOST_KEYS = 5000;

    private static final int DEPTH_OF_A_KEY = 8;

    /** A smaller block of hand-made rows than this is seen whole by a second query, and so is what lies below it. */
    private static final int DEEP = 2000;

    /** A scan keeps this many values at most. To stay within that, the keys that have the most lose their lowest. */
    private static final int MOST_KEPT_DEEP = 50_000;

    final Probe probe;
    final Form form;
    final int depth;

    /** Whether the query must give each value once, which costs more. */
    final boolean isDistinct;

    private final Map<String, TreeSet<Long>> byKey = new HashMap<>();
    private final Set<String> cutShort = new HashSet<>();
    private long rows;
    private int kept;
    private int mostOfAKey;
    private boolean hasEveryKey = true;

    private Tops(Probe probe, Form form, int depth, boolean isDistinct) {
        this.probe = probe;
        this.form = form;
        this.depth = depth;
        this.isDistinct = isDistinct;
        mostOfAKey = form.equals(probe.form) ? depth : depth + DEEP;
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
        TreeSet<Long> numbers = byKey.computeIfAbsent(key, unused -> new TreeSet<>());
        kept += numbers.add(number) ? 1 : 0;
        trim(key, numbers);
        while (kept > MOST_KEPT_DEEP && mostOfAKey > DEPTH_OF_A_KEY) {
            mostOfAKey = Math.min(mostOfAKey, MOST_KEPT_DEEP) * 49 / 50;
            byKey.forEach(this::trim);
        }
    }

    private void trim(String key, TreeSet<Long> numbers) {
        while (numbers.size() > mostOfAKey) {
            numbers.pollFirst();
            kept--;
            cutShort.add(key);
        }
    }

    /**
     * The query to follow this one, if any. Values that may have unseen ones below them are stepped over. That is too dear if they
     * lie in the upper half of the room, or are one placeholder in many rows, so more are read. If even those are a block up to the
     * very end, which nothing can step over, what lies below the block is read too.
     */
    Optional<Tops> further() {
        TreeSet<Long> numbers = byKey.get(Answer.NO_KEY);
        if (rows < depth || numbers == null || !form.equals(probe.form)) {
            return Optional.empty();
        }
        Form.Numbered whole = (Form.Numbered) form;
        if (depth < DEEP) {
            long room = Math.min(
                    whole.largest(), Objects.requireNonNull(probe.definition).capacity());
            boolean repeats = kept < rows;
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
        byKey.forEach((key, numbers) ->
                found.put(key, new Answer.Values(List.copyOf(numbers), sawEveryRow && !cutShort.contains(key))));
        probe.answer = new Answer.Found(found, hasEveryKey);
    }
}
