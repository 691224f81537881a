package io.github.uidkit.server;

import com.fasterxml.uuid.impl.UUIDUtil;
import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.SerialParts;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.layout.UidParts;
import io.github.uidkit.status.GeneratorStatus;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Generators and IDs as plain names and values, for JSON and for the page. Numbers that may pass 2^53 are strings. */
record Descriptions(Uids uids, Supplier<List<GeneratorStatus>> leafRows) {
    List<Map<String, Object>> generators() {
        return Stream.concat(
                        uids.names().stream().map(name -> describe(name, uids.type(name), uids.status(name))),
                        leafRows.get().stream()
                                .map(row -> describe("leaf:" + row.name(), GeneratorType.SEGMENT, Optional.of(row))))
                .toList();
    }

    private static Map<String, Object> describe(String name, GeneratorType type, Optional<GeneratorStatus> started) {
        Map<String, Object> all = Reply.object(
                "name", name, "type", type.name().toLowerCase(Locale.ROOT), "started", started.isPresent());
        started.ifPresent(status -> {
            all.putAll(Reply.object(
                    "canIssue",
                    status.canIssue(),
                    "problem",
                    status.problem().orElse(null),
                    "issued",
                    status.issued(),
                    "waits",
                    status.waits(),
                    "failedStoreCalls",
                    status.failedStoreCalls(),
                    "recoveries",
                    status.recoveries()));
            status.idsInHand().ifPresent(count -> all.put("idsInHand", count));
            status.idsLeft().ifPresent(count -> all.put("idsLeft", Long.toString(count)));
            status.time()
                    .ifPresent(time -> all.putAll(Reply.object(
                            "workersHeld",
                            time.workersHeld(),
                            "reservedSeconds",
                            time.reservedLeft().toSeconds(),
                            "lifetimeDays",
                            time.lifetimeLeft().toDays())));
        });
        return all;
    }

    /** Takes an ID apart. This starts no generator. */
    Map<String, Object> parts(String name, String id, UidFormat format) {
        return switch (uids.type(name)) {
            case CACHED, SNOWFLAKE -> {
                UidParts parts = uids.layout(name).decode(format.parse(id));
                yield Reply.object(
                        "id",
                        Long.toString(format.parse(id)),
                        "time",
                        parts.time().toString(),
                        "datacenter",
                        parts.datacenter(),
                        "worker",
                        parts.worker(),
                        "sequence",
                        parts.sequence());
            }
            case SEGMENT, COUNTER -> Reply.object("id", Long.toString(format.parse(id)));
            case SERIAL -> {
                if (uids.status(name).isEmpty()) {
                    throw new UidUnavailableException(
                            "The serial has not started. Try again once it has issued a number.", null);
                }
                SerialParts parts = uids.serial(name).parse(id);
                yield Reply.object(
                        "id",
                        id,
                        "period",
                        parts.period().map(Object::toString).orElse(null),
                        "number",
                        Long.toString(parts.number()),
                        "key",
                        parts.key().orElse(null));
            }
            case UUID -> {
                if (!id.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}")) {
                    throw new IllegalArgumentException("\"" + id + "\" is not a UUID. Give all its 36 characters.");
                }
                UUID uuid = UUID.fromString(id);
                boolean timed = uuid.variant() == 2 && Set.of(1, 6, 7).contains(uuid.version());
                yield Reply.object(
                        "id",
                        uuid.toString(),
                        "version",
                        uuid.version(),
                        "time",
                        timed
                                ? Instant.ofEpochMilli(UUIDUtil.extractTimestamp(uuid))
                                        .toString()
                                : null);
            }
        };
    }
}
