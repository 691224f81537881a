package io.github.uidkit.internal.sql;

import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.layout.BitsAllocator;
import io.github.uidkit.layout.Layout;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The statements with which a database makes IDs of a generator's layout. The worker numbers, which no process has, and the sequence
 * field together form one run of positions in each tick. The database must give no position of a tick twice.
 *
 * <p>PostgreSQL can promise that. Its sequence holds the last ID itself and only moves forward, so neither the clock nor the rate
 * matters. MySQL and H2 allow only one expression, which can move nothing but a counter. There the position is that counter modulo the
 * number of positions, and an ID repeats if the counter goes all the way round while the database sees one tick. So those two are
 * refused unless a round takes very many IDs.
 *
 * <p>Every method throws {@link IllegalArgumentException}, with the reason, where the SQL would not be safe.
 *
 * @param minId every ID must exceed this; -1 if none need
 * @param end when the generator runs out of ticks
 */
public record SqlIds(GeneratorName name, Layout layout, long datacenter, SqlWorkers workers, long minId, Instant end) {
    /** A round of the counter must take about a minute at a million rows a second. */
    private static final long LEAST_ROUND = 1L << 26;

    /**
     * Sessions that wait for PostgreSQL's sequence to be moved have each drawn a few values past the last position. Those must not
     * reach the next tick's positions, or the move would set the sequence back. No server has sessions enough to cross this gap.
     */
    private static final long LEAST_GAP = 1L << 15;

    /** The values that a PostgreSQL session draws at once, where the gap is that much wider. It saves most of the sequence's cost. */
    private static final long CACHE = 32;

    /** How far a start of MySQL one second later moves {@code UUID_SHORT()}. */
    private static final long RESTART_STEP = 1L << 24;

    private static final double GOLDEN_FRACTION = 0.3819660112501051;

    /**
     * The slow path: for a tick's first ID, when the positions are used up, and while the clock is behind the sequence. It waits at most
     * until the clock's next tick, so IDs never gain on the clock. The lock makes reading and moving the sequence one step. The inner
     * block is rolled back on purpose, which frees the lock at once, also if the statement is cancelled, and does not undo setval.
     * A session's cached values do not show where the sequence stands, so they are used up before it is moved.
     * It is seldom called, and at the usual cost the planner would compile large inserts for its sake.
     */
    private static final String POSTGRESQL_MOVE = """
            CREATE OR REPLACE FUNCTION {prefix}_sql_move(ids regclass) RETURNS bigint LANGUAGE plpgsql COST 1 AS $$
            DECLARE
              id bigint := currval(ids);
              tick bigint;
              wanted bigint;
            BEGIN
              LOOP
                tick := (id - {offset}) >> {shift};
                wanted := greatest({tickNow}, {firstTick});
                IF tick >= wanted AND tick <= {lastTick} AND (id - {offset}) & {tickMask} < {positions} THEN
                  RETURN id;
                ELSIF tick >= wanted THEN
                  PERFORM pg_sleep({seconds} - ({millisNow} % {millis} + {millis}) % {millis} / 1000.0);
                  wanted := tick + 1;
                END IF;
                IF wanted > {lastTick} THEN
                  RAISE 'The layout of {prefix}_next() ended at {end} UTC.';
                END IF;
                BEGIN
                  PERFORM pg_advisory_xact_lock(1433981268, ids::oid::int);
                  FOR draw IN 1..(SELECT seqcache FROM pg_sequence WHERE seqrelid = ids) LOOP
                    id := nextval(ids);
                    EXIT WHEN id >= wanted * {tickSize} + {offset};
                  END LOOP;
                  IF id < wanted * {tickSize} + {offset} THEN
                    id := setval(ids, wanted * {tickSize} + {offset});
                  END IF;
                  RAISE SQLSTATE 'UID00';
                EXCEPTION WHEN SQLSTATE 'UID00' THEN
                END;
                IF id = wanted * {tickSize} + {offset} THEN
                  RETURN id;
                END IF;
              END LOOP;
            END $$""";

    /**
     * The quotient is 1 exactly if the value is among the present tick's positions; BETWEEN would draw two values. A body that begins
     * with RETURN binds its names when it is created, so no caller's search path can lead it to another schema's sequence.
     */
    private static final String POSTGRESQL_NEXT = """
            CREATE OR REPLACE FUNCTION {prefix}_next() RETURNS bigint LANGUAGE sql
            RETURN CASE WHEN (nextval('{prefix}_sql_ids') - {tickNow} * {tickSize} - ({offset} - {positions})) / {positions} = 1
              THEN currval('{prefix}_sql_ids') ELSE {prefix}_sql_move('{prefix}_sql_ids') END""";

    /**
     * Two sequences with the same layout and workers would give the same IDs, and other terms would change the defaults that exist. So each
     * sequence has its terms as its comment. All is one statement, since psql goes on after a failed one. Only the
     * sequence's owner can renew the functions, and another role uses them as they are.
     */
    private static final String POSTGRESQL_SET_UP = """
            DO $set_up$
            DECLARE
              own oid := (SELECT oid FROM pg_class WHERE relname = '{prefix}_sql_ids' AND relnamespace = quote_ident(current_schema)::regnamespace);
              clash text;
            BEGIN
              PERFORM pg_advisory_xact_lock(1433981268, 0);
              SELECT format('The sequence %s already makes IDs of %s.', objoid::regclass, description) INTO clash FROM pg_description
              WHERE classoid = 'pg_class'::regclass AND description ~ '^UidKit .* workers [0-9]+-[0-9]+$' AND CASE
                WHEN objoid = own THEN description <> '{terms}{low}-{high}'
                WHEN starts_with(description, '{terms}') THEN
                  substring(description FROM '([0-9]+)-[0-9]+$')::bigint <= {high} AND substring(description FROM '[0-9]+$')::bigint >= {low}
                END;
              IF own IS NULL AND current_setting('transaction_isolation') <> 'read committed' THEN
                RAISE {level} '{prefix}_next() was not created, since this transaction could overlook another sequence with the same IDs. Run this once at the isolation level read committed.';
                RETURN;
              ELSIF clash IS NOT NULL THEN
                RAISE {level} '% So {prefix}_next() was not created or changed. To keep that sequence, print this with its settings and --workers, or use its function. Another schema or name needs --workers outside those. To change or narrow it on purpose, remove its comment.', clash;
                RETURN;
              END IF;
            IF own IS NULL OR pg_has_role((SELECT relowner FROM pg_class WHERE oid = own), 'USAGE') THEN
            CREATE SEQUENCE IF NOT EXISTS {prefix}_sql_ids CACHE {cache};
            COMMENT ON SEQUENCE {prefix}_sql_ids IS '{terms}{low}-{high}';
            {functions};
            END IF;{then}
            END $set_up$""";

    /**
     * UTC_TIMESTAMP and NOW stand still during a statement, and SYSDATE does not but has the session's zone; the sum is the present time in
     * UTC. An expression cannot raise an error, so the padding overflows after the last tick, and the unsigned sum before the first.
     */
    private static final String MYSQL = """
            (((TIMESTAMPDIFF(MICROSECOND, TIMESTAMP '{start}', UTC_TIMESTAMP(6)) + TIMESTAMPDIFF(MICROSECOND, NOW(6), SYSDATE(6))) DIV {micros}
                + {padding} - {padding} + CAST(0 AS UNSIGNED)) * {tickSize} + {firstId} + UUID_SHORT() % {round})""";

    private static final String H2 = """
            CASE WHEN CURRENT_TIMESTAMP >= TIMESTAMP WITH TIME ZONE '{start}+00' AND CURRENT_TIMESTAMP < TIMESTAMP WITH TIME ZONE '{end}+00'
                THEN DATEDIFF(MILLISECOND, TIMESTAMP WITH TIME ZONE '{start}+00', CURRENT_TIMESTAMP AT TIME ZONE 'UTC') / {millis} * {tickSize}
                  + {firstId} + MOD(NEXT VALUE FOR PUBLIC.uid_sql_ids, {positions})
                ELSE SIGNAL('22003', 'The clock is outside the life of the layout, {start} to {end} UTC.') END""";

    /** Refuses what no database can make safely. */
    public SqlIds {
        if (layout.bits().shardBits() > 0) {
            throw new IllegalArgumentException("The IDs of " + name
                    + " end in a shard key, which a default cannot know, so its rows would be looked for on the wrong shard."
                    + " Take such IDs from the application, or from " + name.command("next", "--key KEY") + ".");
        }
    }

    /**
     * What a database needs once, before any {@link #setDefault}. It may be run again.
     *
     * @param isNeeded false if the script has another purpose too, and so must go on where these IDs would clash with others
     * @param then statements that must run only if that succeeds
     */
    public List<String> prepare(SqlDialect dialect, boolean isNeeded, List<String> then) {
        Map<String, Object> values = values(dialect);
        return switch (dialect) {
            case POSTGRESQL -> {
                values.put(
                        "then",
                        then.stream().map(statement -> "\n" + statement + ";").collect(Collectors.joining()));
                values.put("level", isNeeded ? "EXCEPTION" : "WARNING");
                values.put("functions", SqlText.fill(POSTGRESQL_MOVE + ";\n" + POSTGRESQL_NEXT, values));
                yield List.of(SqlText.fill(POSTGRESQL_SET_UP, values));
            }
            case MYSQL -> then;
            // All names and schemas share it, as they share MySQL's counter.
            case H2 ->
                Stream.concat(Stream.of("CREATE SEQUENCE IF NOT EXISTS PUBLIC.uid_sql_ids CACHE 1000"), then.stream())
                        .toList();
        };
    }

    /** Makes these IDs the default of a column that has no counter of its own. The names are given as SQL. */
    public String setDefault(SqlDialect dialect, String table, String column) {
        String template = switch (dialect) {
            case POSTGRESQL -> "{prefix}_next()";
            case MYSQL -> MYSQL;
            case H2 -> H2;
        };
        return "ALTER TABLE " + table + " ALTER COLUMN " + column + " SET DEFAULT\n  "
                + SqlText.fill(template, values(dialect));
    }

    /** Makes these IDs the default of a column about which nothing is known, as the last statements of {@link #prepare}. */
    public List<String> replaceDefault(SqlDialect dialect, String table, String column) {
        String alter = "ALTER TABLE " + table + " ALTER COLUMN " + column;
        return switch (dialect) {
            case POSTGRESQL ->
                List.of(
                        refuseNarrow(table, column),
                        alter + " DROP IDENTITY IF EXISTS",
                        setDefault(dialect, table, column));
            case H2 -> List.of(alter + " DROP IDENTITY", setDefault(dialect, table, column));
            case MYSQL -> List.of(refuseAutoIncrement(table, column), setDefault(dialect, table, column));
        };
    }

    /**
     * MariaDB takes a default for an AUTO_INCREMENT column and ignores it, so the counter would go on to take the application's IDs. A
     * script cannot raise an error, but a bad sql_mode is refused with its own text. A name in backticks holds no quote or backslash.
     */
    private static String refuseAutoIncrement(String table, String column) {
        String[] parts = table.replace("`", "").split("\\.", -1);
        return "SET sql_mode = IF(EXISTS(SELECT 1 FROM information_schema.columns WHERE table_schema = "
                + (parts.length > 1 ? "'" + parts[parts.length - 2] + "'" : "DATABASE()")
                + "\n  AND table_name = '" + parts[parts.length - 1] + "' AND column_name = '" + column.replace("`", "")
                + "' AND (extra LIKE '%auto_increment%' OR data_type IN ('tinyint', 'smallint', 'mediumint', 'int'))),\n  'First take AUTO_INCREMENT off this column and make it a BIGINT', @@sql_mode)";
    }

    /** For the block that {@link #prepare} makes on PostgreSQL. */
    private static String refuseNarrow(String table, String column) {
        return "IF pg_typeof((SELECT t." + column + " FROM " + table
                + " t LIMIT 0)) IN ('smallint'::regtype, 'integer'::regtype) THEN\n  RAISE 'An ID does not fit this column. First make it a BIGINT.';\nEND IF";
    }

    private long positions() {
        return workers.count() << layout.bits().seqBits();
    }

    /**
     * The modulus of {@code UUID_SHORT()}. With a power of two, a server that restarts a multiple of 16 seconds later would count from the
     * same position again. A modulus that is a whole number of restart steps and a golden fraction of one keeps any two starts apart.
     */
    private long round() {
        return (positions() - (long) (RESTART_STEP * GOLDEN_FRACTION) - 1) | 1;
    }

    private void requireRoom(SqlDialect dialect, long tickSize) {
        if (dialect != SqlDialect.POSTGRESQL && positions() < LEAST_ROUND) {
            throw new IllegalArgumentException("The worker numbers " + workers + " of " + name + " hold " + positions()
                    + " IDs in a tick. On MySQL, MariaDB and H2 a default can neither wait nor notice a clock that was set back, so it"
                    + " could repeat an ID with fewer than " + LEAST_ROUND
                    + ". Use more worker numbers or a wider layout, such as the default one, or take IDs from "
                    + name.command("next", "") + ".");
        }
        if (dialect == SqlDialect.POSTGRESQL && tickSize - positions() < LEAST_GAP) {
            throw new IllegalArgumentException("The layout of " + name + " has only " + (tickSize - positions())
                    + " IDs in a tick besides those of the worker numbers " + workers + ", and SQL needs " + LEAST_GAP
                    + " to keep one tick from the next. Use a wider layout, or take IDs from "
                    + name.command("next", "") + ".");
        }
    }

    private Map<String, Object> values(SqlDialect dialect) {
        BitsAllocator bits = layout.bits();
        int shift = bits.totalBits() - bits.timeBits();
        requireRoom(dialect, 1L << shift);
        long millis = layout.tick().toMillis();
        Instant until = Collections.min(List.of(end, SqlText.LATEST));
        long firstTick = bits.tickOf(minId) + 1;
        long lastTick = Duration.between(layout.epoch(), until).toMillis() / millis - 1;
        if (firstTick > lastTick) {
            throw new IllegalArgumentException("The layout of " + name + " has no tick above " + name.setting("min-id")
                    + " and before its end. Run " + name.command("plan", "--years N") + " for one that does.");
        }
        long offset = bits.allocate(0, datacenter, workers.low(), 0);
        // date_part gives a double, which is exact to well under a millisecond, and is much faster than EXTRACT's
        // numeric.
        String millisNow = "(floor(date_part('epoch', clock_timestamp()) * 1000)::bigint - ("
                + layout.epoch().toEpochMilli() + "))";
        Map<String, Object> values = new HashMap<>();
        if (dialect == SqlDialect.POSTGRESQL) {
            values.put("prefix", SqlText.prefix(name));
        }
        values.put("terms", "UidKit " + layout + ", datacenter " + datacenter + ", workers ");
        values.put("low", workers.low());
        values.put("high", workers.high());
        values.put("shift", shift);
        values.put("tickSize", 1L << shift);
        values.put("tickMask", (1L << shift) - 1);
        values.put("offset", offset);
        values.put("positions", positions());
        values.put("cache", (1L << shift) - positions() >= CACHE * LEAST_GAP ? CACHE : 1);
        values.put("round", round());
        values.put("millis", millis);
        values.put("micros", millis * 1000);
        values.put("seconds", millis / 1000.0);
        values.put("millisNow", millisNow);
        values.put("tickNow", "(" + millisNow + " / " + millis + ")");
        values.put("firstTick", firstTick);
        values.put("lastTick", lastTick);
        values.put("padding", Long.MAX_VALUE - (lastTick - firstTick));
        values.put("firstId", (firstTick << shift) + offset);
        values.put("start", layout.epoch().plusMillis(firstTick * millis));
        values.put("end", layout.epoch().plusMillis((lastTick + 1) * millis));
        return values;
    }
}
