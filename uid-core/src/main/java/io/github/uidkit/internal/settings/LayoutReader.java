package io.github.uidkit.internal.settings;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.text.Durations;
import io.github.uidkit.internal.text.Instants;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the keys that make a {@link Layout}. */
final class LayoutReader {
    private static final Pattern COUNTED_EPOCH = Pattern.compile("(?i)(-?\\d{1,15}) ?(ms|s)");

    private LayoutReader() {}

    /** With a preset that was refused the widths are not added up, since that would report a fault that is none. */
    static Layout read(Values values, Preset preset, boolean presetKnown, ZoneId zone) {
        Layout base = preset.layout();
        BitsAllocator bits = presetKnown ? bits(values, base.bits()) : base.bits();
        Duration tick = values.read(SettingName.TICK, base.tick(), text -> {
            Duration value = Durations.parse(text);
            if (value.compareTo(Duration.ofMillis(1)) < 0
                    || value.compareTo(Duration.ofSeconds(1)) > 0
                    || value.toNanosPart() % 1_000_000 != 0) {
                throw new IllegalArgumentException("is out of bounds. Use whole milliseconds from 1ms to 1s.");
            }
            return value;
        });
        Instant epoch = values.read(SettingName.EPOCH, base.epoch(), text -> epoch(text, zone));
        if (values.has(SettingName.EPOCH_STR)) {
            epoch = baiduEpoch(values, zone, epoch);
        }
        try {
            return new Layout(bits, tick, epoch, zone);
        } catch (UidSettingsException e) {
            values.fault(
                    values.has(SettingName.EPOCH) ? SettingName.EPOCH : SettingName.EPOCH_STR,
                    "is refused. " + e.getMessage());
            return base;
        }
    }

    private static BitsAllocator bits(Values values, BitsAllocator base) {
        int before = values.faultCount();
        int time = values.smallNumber(SettingName.TIME_BITS, base.timeBits(), 1, 63);
        int datacenter = values.smallNumber(SettingName.DATACENTER_BITS, base.datacenterBits(), 0, 62);
        int worker = values.smallNumber(SettingName.WORKER_BITS, base.workerBits(), 0, 62);
        int sequence = values.smallNumber(SettingName.SEQ_BITS, base.seqBits(), 0, 62);
        int total = values.smallNumber(SettingName.TOTAL_BITS, base.totalBits(), 1, 63);
        int shard = values.smallNumber(SettingName.SHARD_BITS, 0, 0, 16);
        int sum = time + datacenter + worker + sequence + shard;
        if (values.faultCount() == before && sum != total) {
            values.fault(values.key(SettingName.TIME_BITS) + "=" + time + ", "
                    + (datacenter > 0 ? values.key(SettingName.DATACENTER_BITS) + "=" + datacenter + ", " : "")
                    + values.key(SettingName.WORKER_BITS) + "=" + worker + (shard > 0 ? ", " : " and ")
                    + values.key(SettingName.SEQ_BITS) + "=" + sequence
                    + (shard > 0 ? " and " + values.key(SettingName.SHARD_BITS) + "=" + shard : "")
                    + " add up to " + sum + ", not " + total + ". " + (sum < total ? "Add " : "Take away ")
                    + Math.abs(total - sum)
                    + (Math.abs(total - sum) == 1 ? " bit" : " bits")
                    + (sum <= 63 ? ", or set " + values.key(SettingName.TOTAL_BITS) + "=" + sum + "." : "."));
        }
        return values.faultCount() == before ? new BitsAllocator(time, datacenter, worker, sequence, shard) : base;
    }

    private static Instant epoch(String text, ZoneId zone) {
        Matcher counted = COUNTED_EPOCH.matcher(text);
        if (counted.matches()) {
            long count = Long.parseLong(counted.group(1));
            return counted.group(2).length() == 2 ? Instant.ofEpochMilli(count) : Instant.ofEpochSecond(count);
        }
        if (text.matches("\\d+")) {
            throw new IllegalArgumentException(
                    "has no unit. Write " + text + "ms or " + text + "s, or an instant such as 2026-01-01T00:00:00Z.");
        }
        try {
            if (text.length() > "2026-01-01".length()) {
                return Instants.parse(text);
            }
            LocalDate date = LocalDate.parse(text);
            if (!zone.normalized().equals(ZoneOffset.UTC)) {
                throw new IllegalArgumentException(
                        "is ambiguous beside the zone " + zone + ". Write " + date + "T00:00Z for midnight UTC, or "
                                + date.atStartOfDay(zone).toOffsetDateTime() + " for midnight there.");
            }
            return date.atStartOfDay(ZoneOffset.UTC).toInstant();
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "is not an epoch. Write an instant with its offset (2026-01-01T00:00:00Z), a date (2026-01-01), or a number with its unit (1288834974657ms).",
                    e);
        }
    }

    private static Instant baiduEpoch(Values values, ZoneId zone, Instant fallback) {
        if (values.has(SettingName.EPOCH)) {
            values.fault(
                    SettingName.EPOCH_STR, "and " + values.key(SettingName.EPOCH) + " both set the epoch. Keep one.");
        }
        if (!values.has(SettingName.ZONE)) {
            values.fault(
                    SettingName.EPOCH_STR,
                    "needs " + values.key(SettingName.ZONE)
                            + ". Baidu UidGenerator read this date in the JVM's zone: set the one its nodes ran in, such as Asia/Shanghai.");
        }
        return values.read(SettingName.EPOCH_STR, fallback, text -> {
            try {
                return LocalDate.parse(
                                text,
                                DateTimeFormatter.ofPattern("uuuu-M-d", Locale.ROOT)
                                        .withResolverStyle(ResolverStyle.STRICT))
                        .atStartOfDay(zone)
                        .toInstant();
            } catch (DateTimeException e) {
                throw new IllegalArgumentException("is not a date. Write it like 2016-09-20.", e);
            }
        });
    }
}
