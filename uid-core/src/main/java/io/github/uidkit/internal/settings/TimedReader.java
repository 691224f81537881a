package io.github.uidkit.internal.settings;

import io.github.uidkit.internal.admission.Columns;
import io.github.uidkit.internal.runtime.Directories;
import io.github.uidkit.internal.sql.SqlWorkers;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.layout.Layout;
import io.github.uidkit.worker.Assigner;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of the time-based types. */
final class TimedReader {
    private static final Duration DEFAULT_AHEAD = Duration.ofSeconds(2);

    private final Values values;
    private final Preset preset;
    private final boolean presetKnown;

    TimedReader(Values values) {
        this.values = values;
        int before = values.faultCount();
        preset = values.choice(SettingName.LAYOUT, Preset.DEFAULT, List.of(Preset.values()));
        presetKnown = values.faultCount() == before;
    }

    TimedSettings read(ZoneId zone, @Nullable WorkerIdAssigner custom, Columns columns) {
        checkBaiduSettings();
        int before = values.faultCount();
        Layout layout = LayoutReader.read(values, preset, presetKnown, zone);
        boolean widthsKnown = presetKnown && values.faultCount() == before;
        long maxWorker = widthsKnown ? layout.bits().maxWorker() : Long.MAX_VALUE - 1;
        long datacenter = values.number(
                SettingName.DATACENTER_ID, 0, 0, widthsKnown ? layout.bits().maxDatacenter() : Long.MAX_VALUE);
        if (layout.bits().datacenterBits() > 0 && !values.has(SettingName.DATACENTER_ID)) {
            values.startFault(values.key(SettingName.DATACENTER_ID)
                    + " is not set, though the layout has a datacenter field. Give a number from 0 to "
                    + layout.bits().maxDatacenter() + ".");
        }
        Assigner assigner = values.choice(
                SettingName.WORKER_ASSIGNER,
                // Only the user can say that their own assigner's numbers never come round again.
                preset == Preset.BAIDU && custom == null ? Assigner.DISPOSABLE : Assigner.LEASED,
                List.of(Assigner.values()));
        Duration maxAhead = maxAhead(assigner);
        SqlWorkers written = values.read(
                SettingName.WORKER_RANGE, new SqlWorkers(0, maxWorker), text -> SqlWorkers.parse(text, maxWorker));
        // Numbers that the user picks, by worker.id or with an assigner, may be any. Those that a store picks leave
        // SQL's alone.
        boolean leavesSqlNumbers =
                !values.has(SettingName.WORKER_RANGE) && assigner != Assigner.FIXED && custom == null;
        SqlWorkers usable = SqlWorkers.setAside(layout.bits())
                .filter(span -> leavesSqlNumbers)
                .map(span -> new SqlWorkers(0, span.low() - 1))
                .orElse(written);
        long[] range = {usable.low(), usable.high()};
        if (assigner == Assigner.FIXED) {
            if (!values.has(SettingName.WORKER_ID) || custom != null) {
                values.fault(
                        SettingName.WORKER_ASSIGNER,
                        "needs " + values.key(SettingName.WORKER_ID)
                                + ", and no WorkerIdAssigner. Give a number that no other process uses.");
            }
            Arrays.fill(range, values.number(SettingName.WORKER_ID, range[0], range[0], range[1]));
        } else {
            Stream.of(SettingName.WORKER_ID, SettingName.WORKER_STATE_DIR)
                    .filter(values::has)
                    .forEach(key -> values.fault(
                            key,
                            "is for fixed workers. Set " + values.key(SettingName.WORKER_ASSIGNER)
                                    + "=fixed, or remove it."));
        }
        boolean leased = assigner == Assigner.LEASED && custom == null;
        int share = (int) Math.max(1, Math.min(64, written.count() / 32));
        int maxPerProcess = values.smallNumber(SettingName.WORKER_MAX_PER_PROCESS, share, 1, 1024);
        Duration lease = lease(leased, maxAhead, layout);
        return new TimedSettings(
                layout,
                maxAhead,
                values.number(SettingName.MIN_ID, -1, 0, Long.MAX_VALUE),
                values.number(SettingName.MAX_ID, Long.MAX_VALUE, 0, Long.MAX_VALUE),
                datacenter,
                assigner,
                assigner == Assigner.FIXED ? maxAhead.plus(TimedSettings.FIXED_MARK_AHEAD) : lease,
                range[0],
                range[1],
                values.has(SettingName.WORKER_RANGE),
                usable,
                leased ? maxPerProcess : 1,
                stateDir(),
                values.table(SettingName.WORKER_TABLE, ""),
                custom,
                columns);
    }

    private void checkBaiduSettings() {
        for (SettingName key : List.of(
                SettingName.EPOCH_STR,
                SettingName.BOOST_POWER,
                SettingName.PADDING_FACTOR,
                SettingName.SCHEDULE_INTERVAL)) {
            if (presetKnown && preset != Preset.BAIDU && values.has(key)) {
                values.fault(
                        key,
                        "is one of Baidu UidGenerator's settings. Set " + values.key(SettingName.LAYOUT)
                                + "=baidu, or remove it.");
            }
        }
        // The ring is refilled on demand, so Baidu's schedule has nothing to do; it is only checked.
        values.number(SettingName.SCHEDULE_INTERVAL, 1, 1, Long.MAX_VALUE);
    }

    private Duration maxAhead(Assigner assigner) {
        boolean disposable = assigner == Assigner.DISPOSABLE;
        return values.read(
                SettingName.MAX_AHEAD,
                preset == Preset.BAIDU && disposable ? TimedSettings.UNLIMITED : DEFAULT_AHEAD,
                text -> {
                    if (!text.equalsIgnoreCase("unlimited")) {
                        return Values.duration(text, Duration.ZERO);
                    }
                    if (!disposable) {
                        throw new IllegalArgumentException("needs " + values.key(SettingName.WORKER_ASSIGNER)
                                + "=disposable, whose numbers are never used again. Set that, or a limit such as 2s.");
                    }
                    return TimedSettings.UNLIMITED;
                });
    }

    private Duration lease(boolean leased, Duration maxAhead, Layout layout) {
        // With so few worker numbers, those of crashed processes must come back soon.
        boolean scarce = preset == Preset.JS_SAFE || layout.bits().equals(Layout.JS_SAFE.bits());
        Duration lease =
                values.duration(SettingName.WORKER_LEASE, Duration.ofMinutes(scarce ? 2 : 30), Duration.ofSeconds(1));
        if (leased && maxAhead.compareTo(lease) >= 0) {
            values.fault(values.key(SettingName.MAX_AHEAD) + "=" + Durations.format(maxAhead) + " is not under "
                    + values.key(SettingName.WORKER_LEASE) + "=" + Durations.format(lease)
                    + ". Lower the one or raise the other.");
        }
        return lease;
    }

    private Path stateDir() {
        return values.read(SettingName.WORKER_STATE_DIR, Directories.standard(), Directories::parse);
    }
}
