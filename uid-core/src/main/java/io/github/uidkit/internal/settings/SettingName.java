package io.github.uidkit.internal.settings;

import io.github.uidkit.config.GeneratorType;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every setting that a generator has, with the types it applies to. */
public enum SettingName {
    TYPE("type", Use.ALL),
    STORED_NAME("stored-name", Use.ALL),
    CHECK_COLUMNS("check-columns", Use.INHERITED),
    ZONE("zone", Use.INHERITED),
    TIMEOUT("timeout", Use.INHERITED),
    STORE_URL("store.url", Use.INHERITED),
    STORE_USER("store.user", Use.INHERITED),
    STORE_PASSWORD("store.password", Use.INHERITED),
    STORE_PASSWORD_FILE("store.password-file", Use.INHERITED),
    STORE_CREATE_SCHEMA("store.create-schema", Use.INHERITED),
    STORE_TRUST_DURABILITY("store.trust-durability", Use.INHERITED),
    STORE_AFTER_FAILOVER("store.after-failover", Use.INHERITED),
    STORE_WHEN_EMPTIED("store.when-emptied", Use.INHERITED),
    SECRET("secret", Use.INHERITED),
    LAYOUT("layout", Use.TIMED),
    TIME_BITS("time-bits", Use.TIMED),
    DATACENTER_BITS("datacenter-bits", Use.TIMED),
    WORKER_BITS("worker-bits", Use.TIMED),
    SEQ_BITS("seq-bits", Use.TIMED),
    SHARD_BITS("shard-bits", Use.TIMED),
    TOTAL_BITS("total-bits", Use.TIMED),
    TICK("tick", Use.TIMED),
    EPOCH("epoch", Use.TIMED),
    MAX_AHEAD("max-ahead", Use.TIMED),
    DATACENTER_ID("datacenter-id", Use.TIMED),
    WORKER_ASSIGNER("worker.assigner", Use.TIMED),
    WORKER_LEASE("worker.lease", Use.TIMED),
    WORKER_RANGE("worker.range", Use.TIMED),
    WORKER_MAX_PER_PROCESS("worker.max-per-process", Use.TIMED),
    WORKER_ID("worker.id", Use.TIMED),
    WORKER_STATE_DIR("worker.state-dir", Use.TIMED),
    WORKER_TABLE("worker.table", Use.TIMED),
    EPOCH_STR("epoch-str", Use.TIMED),
    BOOST_POWER("boost-power", Use.TIMED),
    PADDING_FACTOR("padding-factor", Use.TIMED),
    SCHEDULE_INTERVAL("schedule-interval", Use.TIMED),
    MIN_ID("min-id", Use.NUMBERS),
    COLUMN("column", Use.NOT_UUID),
    PUBLIC_PREFIX("public-prefix", Use.NUMBERS),
    ORDERING("ordering", Use.NUMBERS),
    RING_SIZE("ring.size", Use.NUMBERS),
    RING_REFILL_PERCENT("ring.refill-percent", Use.NUMBERS),
    START("start", Use.SERIES),
    RECOVERY_GAP("recovery-gap", Use.SERIES),
    MAX_ID("max-id", Use.NUMBERS),
    TABLE("table", Use.COUNTED),
    TAG("tag", Use.COUNTED),
    STEP("step", Use.COUNTED),
    MAX_STEP("max-step", Use.COUNTED),
    INCREMENT("increment", Use.COUNTED),
    PATTERN("pattern", Use.SERIAL),
    SCRAMBLE("scramble", Use.SERIAL),
    GAP_FREE("gap-free", Use.SERIAL),
    UUID_VERSION("uuid-version", Use.UUID);

    /** The keys under {@code stores.OFFSET}. */
    public static final List<String> STEPPED = List.of("url", "user", "password");

    private final String text;
    private final Use use;

    SettingName(String text, Use use) {
        this.text = text;
        this.use = use;
    }

    enum Use {
        ALL,
        INHERITED,
        TIMED,
        NUMBERS,
        COUNTED,
        SERIAL,
        SERIES,
        NOT_UUID,
        UUID;

        boolean covers(GeneratorType type) {
            return switch (this) {
                case ALL, INHERITED -> true;
                case TIMED -> type == GeneratorType.CACHED || type == GeneratorType.SNOWFLAKE;
                case COUNTED -> type == GeneratorType.SEGMENT || type == GeneratorType.COUNTER;
                case NUMBERS -> TIMED.covers(type) || COUNTED.covers(type);
                case SERIES -> COUNTED.covers(type) || SERIAL.covers(type);
                case SERIAL -> type == GeneratorType.SERIAL;
                case NOT_UUID -> type != GeneratorType.UUID;
                case UUID -> type == GeneratorType.UUID;
            };
        }
    }

    /** The key as the manual writes it, without a prefix. */
    public String text() {
        return text;
    }

    Use use() {
        return use;
    }

    /** A key or a word with its case, dashes and underscores taken away. */
    public static String fold(String written) {
        return written.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    static Optional<SettingName> find(String written) {
        String folded = fold(written);
        return Stream.of(values()).filter(key -> fold(key.text).equals(folded)).findFirst();
    }

    /** The known key that a misspelt one is closest to, if any is near. */
    static Optional<String> nearest(String written) {
        String folded = fold(written).replace("sequence", "seq").replace("timestamp", "time");
        if (folded.startsWith("stores.") && !folded.matches("stores\\.[a-z]+")) {
            return nearest(folded.substring(folded.lastIndexOf('.') + 1), STEPPED.stream())
                    .map(part -> "stores.OFFSET." + part);
        }
        return nearest(folded, Stream.of(values()).map(SettingName::text));
    }

    private static Optional<String> nearest(String folded, Stream<String> known) {
        // A key that only lacks its first part, as `url` does, is nearer than its length suggests.
        // Between equals, the one with the same letters in another order wins.
        ToIntFunction<String> edits = text -> fold(text).endsWith("." + folded) ? 1 : distance(folded, fold(text));
        return known.filter(text -> edits.applyAsInt(text) <= Math.max(2, folded.length() / 3)
                        || (folded.length() > 3
                                && (folded.startsWith(fold(text)) || fold(text).startsWith(folded))))
                .min(Comparator.comparingInt(edits)
                        .thenComparingInt(text ->
                                fold(text).chars().sum() == folded.chars().sum() ? 0 : 1));
    }

    /** Whether a folded word is one slip of the hand from another: a letter added, lost or changed, or two swapped. */
    public static boolean isSlip(String word, String meant) {
        int edits = distance(word, meant);
        return edits == 1 || (edits == 2 && word.chars().sum() == meant.chars().sum());
    }

    private static int distance(String one, String other) {
        int[] row = IntStream.rangeClosed(0, other.length()).toArray();
        for (int i = 1; i <= one.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= other.length(); j++) {
                int replace = diagonal + (one.charAt(i - 1) == other.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[other.length()];
    }
}
