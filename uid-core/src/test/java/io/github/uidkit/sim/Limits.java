package io.github.uidkit.sim;

import io.github.uidkit.internal.pace.UseNote;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.stores.HeapStore;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.store.BatchStore;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides whether a loss lies within the limits of docs/guarantees.md. It judges by what really happened, from the store's
 * {@link History}, and before anything has had the chance to repeat. Each limit is named here by its words there.
 */
final class Limits {
    /** The kinds of loss that a simulation must have met within the limits. */
    static final String[] KINDS = {
        "leases: failover",
        "leases: old backup",
        "leases: lost recovery",
        "counters: failover",
        "counters: old backup",
        "counters: snapshot",
        "counters: lost recovery"
    };

    private static final long HOUR_MILLIS = Duration.ofHours(1).toMillis();
    private static final long OLD_MILLIS = Duration.ofMinutes(3).toMillis();
    private static final long CYCLE_MILLIS = 64_000;

    /** What the server shows when a copy is put back. */
    enum Sign {
        NEW_SERVER,
        RESTART,
        NONE
    }

    /** The limit is empty if the loss passed none. */
    record Verdict(String kind, String passedLimit) {}

    private final MemoryStore store;
    private final History history;
    private final GeneratorSettings settings;
    private final int skewMillis;
    private final int shortestLeaseSeconds;
    private final Consumer<Verdict> verdicts;

    /** The signs of the losses so far. */
    private final Set<Sign> signs = EnumSet.noneOf(Sign.class);

    Limits(
            MemoryStore store,
            World world,
            GeneratorSettings settings,
            int skewMillis,
            int shortestLeaseSeconds,
            Consumer<Verdict> verdicts) {
        this.store = store;
        this.settings = settings;
        this.skewMillis = skewMillis;
        this.shortestLeaseSeconds = shortestLeaseSeconds;
        this.verdicts = verdicts;
        history = store.history;
        history.world = world;
    }

    /** Judges the loss that putting back a copy is about to cause. */
    void judge(MemoryStore.Copy copy, Sign sign) {
        history.onRecovery = recovery -> {};
        if (store.records.isEmpty()) {
            return;
        }
        long ageMillis = history.step().millis() - copy.wholeTo().millis();
        List<History.Recovered> lost = history.recoveries.stream()
                .filter(recovery -> recovery.at().isAfter(copy.wholeTo()))
                .toList();
        TimedSettings timed = settings.timed();
        String kind = (timed == null ? "counters: " : "leases: ")
                + (sign != Sign.NEW_SERVER
                        ? "snapshot"
                        : !lost.isEmpty() ? "lost recovery" : ageMillis > OLD_MILLIS ? "old backup" : "failover");
        String limit;
        if (forgetsFirstUse(copy.data())) {
            limit = "the first use is lost";
        } else if (skewMillis > Math.min(10_000, timed == null ? 10_000 : shortestLeaseSeconds * 1000 / 3)) {
            limit = "clocks are too far apart";
        } else {
            limit = timed == null ? ofCounters(copy, sign, ageMillis, lost) : ofLeases(copy, sign, timed, lost, kind);
        }
        signs.add(sign);
        verdicts.accept(new Verdict(kind, limit));
    }

    /** A serial's logs of its periods come and go with its rows. Every other record is made by a first use. */
    private boolean forgetsFirstUse(HeapStore.Contents data) {
        return store.records.entrySet().stream()
                .filter(each -> !each.getKey().contains("/"))
                .anyMatch(each -> !data.records().containsKey(each.getKey()));
    }

    private String ofCounters(MemoryStore.Copy copy, Sign sign, long ageMillis, List<History.Recovered> lost) {
        String note = copy.data().records().get("default" + UseNote.KEY);
        boolean wasRunning = note != null && !UseNote.parse(note).isClosed();
        if (sign != Sign.NEW_SERVER
                && (sign == Sign.NONE || !wasRunning || ageMillis <= OLD_MILLIS + 2L * skewMillis)) {
            return "the loss leaves no sign";
        }
        int increment = settings.counted() == null ? 1 : settings.counted().increment();
        long gap = settings.counted() == null
                ? settings.serial().recoveryGap()
                : settings.counted().recoveryGap();
        List<History.Use> uses = Stream.iterate(copy.onRecord(), use -> use != null, History.Use::earlier)
                .sorted(Comparator.comparingLong(History.Use::millis))
                .toList();
        long longestSeries = uses.stream()
                .collect(Collectors.groupingBy(History.Use::tag, Collectors.summingLong(History.Use::count)))
                .values()
                .stream()
                .reduce(0L, Math::max);
        String limit = "";
        for (Map.Entry<String, History.Top> row : history.tops.entrySet()) {
            String tag = row.getKey();
            long top = row.getValue().number();
            // A crash leaves the same sign as a snapshot. So for one only the pace is promised, and only for the time
            // in the row's period.
            boolean shown = sign == Sign.NEW_SERVER;
            long lostMillis =
                    shown ? ageMillis : Math.min(ageMillis, history.step().millis() - periodStart(tag));
            if (row.getValue().last().isAfter(copy.wholeTo())
                    && (top - History.number(tag, copy.data().counters())) / increment
                            > (shown ? gap : 0)
                                    + 2 * Math.min(busiest(uses, Math.max(0, lostMillis)), longestSeries) / increment) {
                if (lost.isEmpty()) {
                    return "the lost time was too busy";
                }
                long hourly = busiest(uses, HOUR_MILLIS) / increment;
                limit = lost.stream().allMatch(recovery -> isOvertaken(recovery, copy, sign, tag, top, gap, hourly))
                        ? limit
                        : "a recovery is lost";
            }
        }
        return limit;
    }

    /**
     * Whether a second recovery is promised to land above all that a row gave after a lost one. Both must begin from the same
     * data. The second then lands higher by the pace of the busiest hour, and by a part of the gap.
     */
    private boolean isOvertaken(
            History.Recovered first, MemoryStore.Copy copy, Sign sign, String tag, long top, long gap, long hourly) {
        String[] skip = first.record().split(";")[4].split("/");
        double firstAge = Long.parseLong(skip[3]);
        long between = history.step().millis() - first.at().millis() - 2L * skewMillis;
        boolean dated = settings.serial() != null
                && settings.serial().pattern().toString().contains("{yy");
        // A snapshot's recovery may have a smaller gap than a failover's, so it need not overtake that.
        boolean alike = sign == Sign.NEW_SERVER || !signs.contains(Sign.NEW_SERVER);
        double drift = sign == Sign.NEW_SERVER && !dated
                ? gap / 2.0 * Math.log((2000 + firstAge + Math.max(0, between)) / (2000 + firstAge))
                : 0;
        int increment = settings.counted() == null ? 1 : settings.counted().increment();
        long givenSince = (top - History.number(tag, copy.data().counters())) / increment - Long.parseLong(skip[4]);
        return first.from().equals(copy.wholeTo())
                && alike
                && (!dated || tag.contains(periodAt(first.plannedMillis())))
                && givenSince <= drift + (double) hourly * between / HOUR_MILLIS - 1;
    }

    /** When a row's period began; 0 for a row that has none. */
    private static long periodStart(String tag) {
        Matcher period = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(?![.\\d]))?")
                .matcher(tag);
        return period.find()
                ? LocalDateTime.parse(period.group()).toInstant(ZoneOffset.UTC).toEpochMilli()
                : 0;
    }

    /** The day, for a pattern whose period is a day. No two recoveries are far enough apart within a shorter period. */
    private static String periodAt(long millis) {
        return Instant.ofEpochMilli(millis)
                .atOffset(ZoneOffset.UTC)
                .toLocalDate()
                .atStartOfDay()
                .toString();
    }

    /** The most that one key has taken in any stretch of a length. The uses are in order of time. */
    private static long busiest(List<History.Use> uses, long millis) {
        long most = 0;
        for (List<History.Use> ofKey : uses.stream()
                .collect(Collectors.groupingBy(use -> History.key(use.tag())))
                .values()) {
            long sum = 0;
            int first = 0;
            for (History.Use use : ofKey) {
                for (sum += use.count(); use.millis() - ofKey.get(first).millis() > millis; first++) {
                    sum -= ofKey.get(first).count();
                }
                most = Math.max(most, sum);
            }
        }
        return most;
    }

    private String ofLeases(
            MemoryStore.Copy copy, Sign sign, TimedSettings timed, List<History.Recovered> lost, String kind) {
        long nowTick =
                (history.step().millis() - skewMillis - timed.layout().epoch().toEpochMilli())
                        / timed.layout().tick().toMillis();
        List<History.Leased> forgotten = history.leases.stream()
                .filter(lease -> lease.at().isAfter(copy.wholeTo()))
                .toList();
        if (forgotten.stream().allMatch(lease -> lease.mark() < nowTick)) {
            return "";
        }
        if (sign != Sign.NEW_SERVER) {
            return "the loss leaves no sign";
        }
        List<long[]> known = ranges(copy.data().records());
        List<long[]> all = new ArrayList<>(ranges(store.records));
        all.addAll(known);
        long longest = known.stream().mapToLong(range -> range[2]).max().orElse(0);
        Predicate<long[]> isKnown = range -> known.stream().anyMatch(old -> old[0] == range[0] && old[1] == range[1]);
        if (all.stream()
                .anyMatch(range -> range[2] > longest
                        || (!isKnown.test(range)
                                && all.stream().anyMatch(other -> other[0] == range[0] && other[1] != range[1])))) {
            return "the first use is lost";
        }
        long smallest =
                all.stream().mapToLong(range -> range[1] - range[0] + 1).min().orElse(256);
        long claims = forgotten.stream().filter(History.Leased::isClaim).count();
        long takenTo = (copy.wholeTo().millis()
                        - longest
                        - 30_000
                        - timed.layout().epoch().toEpochMilli())
                / timed.layout().tick().toMillis();
        long busy = copy.data().rows(new BatchStore.Pool("default", 0)).values().stream()
                .filter(row -> row.mark() >= takenTo)
                .count();
        long closed = Math.min(smallest / 8, Math.max(0, smallest - busy) / 2);
        if (claims > closed * 3 / 4) {
            return "too many claims are lost";
        }
        List<History.Recovered> followed = lost.stream()
                .filter(recovery -> forgotten.stream()
                        .anyMatch(lease -> lease.isClaim() && lease.at().isAfter(recovery.at())))
                .toList();
        if (!followed.isEmpty() && (lost.size() > 1 || !followed.get(0).from().equals(copy.wholeTo()))) {
            return "a recovery is lost";
        }
        // Claims resume at a number that moves with the clock, so this can be judged only when the next recovery is
        // planned.
        double millisPerNumber = CYCLE_MILLIS / (0.75 * Math.max(1, smallest - busy - closed));
        double leastApartMillis = (claims + closed / 4.0 + 1) * millisPerNumber;
        history.onRecovery = next -> followed.stream()
                .filter(first -> next.from().equals(copy.wholeTo()))
                .map(first -> Math.floorMod(next.plannedMillis() - first.plannedMillis(), CYCLE_MILLIS))
                .filter(apart -> Math.min(apart, CYCLE_MILLIS - apart) < leastApartMillis)
                .forEach(apart -> verdicts.accept(new Verdict(kind, "a recovery is lost")));
        return "";
    }

    /** The lowest number, the highest number and the longest lease of each worker range that some records know. */
    private static List<long[]> ranges(Map<String, String> records) {
        return Stream.of(records.getOrDefault("default#recovery:0", ";;;;;")
                        .split(";", -1)[4]
                        .split(","))
                .filter(entry -> entry.matches("\\d+-\\d+/[1-9]\\d*"))
                .map(entry -> Stream.of(entry.split("[-/]"))
                        .mapToLong(Long::parseLong)
                        .toArray())
                .toList();
    }
}
