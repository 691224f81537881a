package io.github.uidkit.faults;

import io.github.uidkit.Uids;
import io.github.uidkit.runs.Table;
import io.github.uidkit.servers.Backup;
import io.github.uidkit.servers.Lossy;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Takes a store back to a backup that is a day old, on a clock that is moved by hand. Two instances work through two ordinary
 * days, and then through one that is half again as busy, which is lost. New instances, which know nothing of it, must go on by
 * themselves and repeat nothing.
 */
final class BackupRun {
    private static final int HOURS_PER_STEP = 2;

    /** Each generator's settings, and how many numbers it gives on an ordinary day. */
    private static final Map<String, Load> LOADS = Map.of(
            "segment", new Load(5_000_000, "type=segment"),
            "counter", new Load(20_000, "type=counter"),
            "plain", new Load(2400, "type=serial", "pattern={000000}"),
            "dated", new Load(2400, "type=serial", "pattern=A{yyyyMMdd}{0000}"),
            "keyed", new Load(2400, "type=serial", "pattern={key}-{000000}"));

    private final Lossy store;
    private final List<Uids> running = new ArrayList<>();
    private final BitSet segmentIds = new BitSet();
    private final Set<String> others = new HashSet<>();
    private volatile Instant now = Instant.parse("2027-03-01T20:00:00Z");
    private long given;
    private long duplicates;

    private record Load(int perDay, List<String> settings) {
        Load(int perDay, String... settings) {
            this(perDay, List.of(settings));
        }
    }

    private BackupRun(Lossy store) {
        this.store = store;
    }

    static void run(CheckedRun checks, List<Backup> backups) {
        Table table = new Table("A day is lost to", "Numbers", "Duplicates");
        for (Backup backup : backups) {
            try (Lossy store = backup.start()) {
                BackupRun run = new BackupRun(store);
                try {
                    run.loseADay();
                } finally {
                    run.running.forEach(Uids::close);
                }
                table.row(backup.label, run.given, run.duplicates);
                checks.expectNone(run.duplicates, "duplicate numbers after " + backup);
            }
        }
    }

    private void loseADay() {
        deploy();
        workADay(1);
        workADay(1);
        store.beginToLose();
        workADay(1.5);
        running.forEach(Uids::close);
        running.clear();
        store.lose();
        deploy();
        workADay(1);
    }

    private void deploy() {
        InstantSource source = () -> now;
        Clock clock = source.withZone(ZoneOffset.UTC);
        for (int instance = 0; instance < 2; instance++) {
            Uids.Builder builder =
                    Uids.builder().properties(store.settings("timeout=60s")).clock(clock);
            LOADS.forEach((name, load) -> load.settings.stream()
                    .map(pair -> pair.split("=", 2))
                    .forEach(pair -> builder.set("generators." + name + "." + pair[0], pair[1])));
            running.add(builder.build());
        }
    }

    /** The nights are a third as busy as the days. Each step takes its numbers first, and then lets its hours pass. */
    private void workADay(double busier) {
        for (int step = 0; step < 24 / HOURS_PER_STEP; step++) {
            int hour = now.atOffset(ZoneOffset.UTC).getHour();
            double share = busier * (hour >= 8 && hour < 20 ? 1.5 : 0.5) * HOURS_PER_STEP / 24 / running.size();
            for (Uids uids : running) {
                LOADS.forEach((name, load) -> take(uids, name, (int) (load.perDay * share)));
            }
            now = now.plus(Duration.ofHours(HOURS_PER_STEP));
        }
    }

    private void take(Uids uids, String name, int count) {
        given += count;
        if (name.equals("segment")) {
            long[] ids = new long[count];
            uids.counter(name).getUIDs(ids);
            LongStream.of(ids).mapToInt(Math::toIntExact).forEach(id -> {
                duplicates += segmentIds.get(id) ? 1 : 0;
                segmentIds.set(id);
            });
            return;
        }
        List<String> keys = name.equals("keyed") ? List.of("BJ", "SH") : List.of("");
        for (String key : keys) {
            duplicates += uids.next(name, count / keys.size(), key).stream()
                    .filter(number -> !others.add(name + number))
                    .count();
        }
    }
}
