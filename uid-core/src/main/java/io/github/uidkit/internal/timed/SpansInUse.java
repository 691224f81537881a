package io.github.uidkit.internal.timed;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a name's recovery record knows of the worker ranges that processes use. Its entries are a stored format:
 *
 * <ul>
 *   <li>{@code LOW-HIGH/MILLIS}: a range, and the longest that a lease in it may reserve;
 *   <li>{@code AT-HIGH/0}: claims in a range that ends at HIGH go upward from AT, and then wrap round to its lowest
 *       number. The first entry that fits a range counts. With none, its claims go upward from its lowest number;
 *   <li>{@code SEED/-1}: a random number from which each range's first AT is worked out. So if a failover forgets that
 *       a range was in use, a recovery can still tell where its claims were.
 * </ul>
 */
record SpansInUse(OptionalLong seed, List<Leased> leased, List<WorkerSpan> starts) {
    /** A record holds 1,000 characters, and a recovery's plan can be as long as these entries. */
    private static final int MOST_CHARACTERS = 330;

    /** A range, and the longest reservation in it. */
    record Leased(WorkerSpan range, long millis) {}

    static SpansInUse parse(List<String> entries) {
        OptionalLong seed = OptionalLong.empty();
        List<Leased> leased = new ArrayList<>();
        List<WorkerSpan> starts = new ArrayList<>();
        for (String entry : entries) {
            long suffix = WorkerSpan.suffix(entry);
            if (suffix < 0) {
                seed = OptionalLong.of(Long.parseLong(entry.substring(0, entry.indexOf('/'))));
            } else if (suffix == 0) {
                starts.add(WorkerSpan.parse(entry));
            } else {
                leased.add(new Leased(WorkerSpan.parse(entry), suffix));
            }
        }
        return new SpansInUse(seed, leased, starts);
    }

    List<String> entries() {
        return Stream.of(
                        starts.stream().map(start -> start.text(0)),
                        leased.stream().map(each -> each.range.text(each.millis)),
                        seed.stream().mapToObj(value -> value + "/-1"))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    boolean fitsRecord() {
        return String.join(",", entries()).length() <= MOST_CHARACTERS;
    }

    List<WorkerSpan> ranges() {
        return leased.stream().map(Leased::range).distinct().toList();
    }

    long longestMillis() {
        return leased.stream().mapToLong(Leased::millis).max().orElse(0);
    }

    /** Whether it says that a lease in a range may reserve so long. */
    boolean allows(WorkerSpan range, long millis) {
        return leased.stream().anyMatch(each -> each.range.equals(range) && each.millis >= millis);
    }

    /** The number from which a range's claims go upward. */
    long startOf(WorkerSpan range) {
        return recordedStart(range).orElse(range).low();
    }

    private Optional<WorkerSpan> recordedStart(WorkerSpan range) {
        return starts.stream()
                .filter(start -> start.high() == range.high() && range.has(start.low()))
                .findFirst();
    }

    /** The number that the seed picks in a range; the lowest if there is no seed. */
    long seededStart(WorkerSpan range) {
        return range.low()
                + (seed.isEmpty()
                        ? 0
                        : new SplittableRandom(seed.getAsLong() + 31 * range.low() + range.high())
                                .nextLong(range.count()));
    }

    /** With a seed, made from a random text that the record has, unless it has one already. */
    SpansInUse seededBy(String recoveryId) {
        return seed.isPresent()
                ? this
                : new SpansInUse(OptionalLong.of(recoveryId.hashCode() & Integer.MAX_VALUE), leased, starts);
    }

    /** With one more range, whose claims begin where the seed says. Those of the others stay where they are. */
    SpansInUse withNew(WorkerSpan range, long millis) {
        List<WorkerSpan> more = new ArrayList<>(starts);
        if (recordedStart(range).isEmpty() && seededStart(range) > range.low()) {
            // The new entry could also fit an older range that has none, so such a range is given its own first.
            ranges().stream()
                    .filter(older ->
                            older.high() == range.high() && recordedStart(older).isEmpty())
                    .sorted(Comparator.comparingLong(WorkerSpan::low))
                    .forEach(more::add);
            more.add(new WorkerSpan(seededStart(range), range.high()));
        }
        return new SpansInUse(seed, leased, more).withLease(range, millis);
    }

    /** With one length of lease for a range, in place of any that it had. */
    SpansInUse withLease(WorkerSpan range, long millis) {
        List<Leased> others =
                leased.stream().filter(each -> !each.range.equals(range)).toList();
        return new SpansInUse(
                seed,
                Stream.concat(Stream.of(new Leased(range, millis)), others.stream())
                        .toList(),
                starts);
    }

    /** With every lease cut to a length. */
    SpansInUse cutTo(long millis) {
        return new SpansInUse(
                seed,
                leased.stream()
                        .map(each -> new Leased(each.range, Math.min(millis, each.millis)))
                        .distinct()
                        .toList(),
                starts);
    }

    /** With only the ranges that pass a test. */
    SpansInUse keeping(Predicate<WorkerSpan> inUse) {
        List<Leased> kept =
                leased.stream().filter(each -> inUse.test(each.range)).toList();
        List<WorkerSpan> theirStarts = kept.stream()
                .flatMap(each -> recordedStart(each.range).stream())
                .toList();
        return new SpansInUse(
                seed, kept, starts.stream().filter(theirStarts::contains).toList());
    }

    SpansInUse withStarts(List<WorkerSpan> others) {
        return new SpansInUse(seed, leased, others);
    }
}
