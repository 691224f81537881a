package io.github.uidkit.cli;

import io.github.uidkit.internal.sql.SqlText;
import io.github.uidkit.layout.Layout;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * A layout's arithmetic as SQL. It uses whole numbers throughout, and no session's time zone, so it agrees with
 * {@link Layout#decode} and {@link Layout#firstIdAt} exactly. A function that exists is never replaced, since an index may
 * rest on it.
 */
record SqlFunctions(Layout layout, String prefix) {
    /** An interval is multiplied as a double, so whole days are added apart from the rest. */
    String postgresql() {
        return fill("""
                -- For IDs of the layout {layout}.

                -- When an ID's tick starts. NULL for a number that is no ID of this layout.
                CREATE FUNCTION {prefix}_time(id bigint) RETURNS timestamptz
                LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
                  SELECT CASE WHEN {isId} THEN (TIMESTAMP '{epoch}'
                    + {tick} * {millis} / 86400000 * INTERVAL '1 day'
                    + {tick} * {millis} % 86400000 * INTERVAL '1 millisecond') AT TIME ZONE 'UTC' END
                $$;

                -- The lowest ID whose time is not before t.
                CREATE FUNCTION {prefix}_first_id(t timestamptz) RETURNS bigint
                LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
                  SELECT CASE WHEN t <= TIMESTAMPTZ '{epoch}+00' THEN 0
                    WHEN t > TIMESTAMPTZ '{last}+00' THEN {beyond}
                    ELSE (((t AT TIME ZONE 'UTC')::date - DATE '1970-01-01') * 86400000000
                      + EXTRACT(HOUR FROM t AT TIME ZONE 'UTC')::bigint * 3600000000
                      + EXTRACT(MINUTE FROM t AT TIME ZONE 'UTC')::bigint * 60000000
                      + EXTRACT(MICROSECONDS FROM t AT TIME ZONE 'UTC')::bigint
                      - ({epochMicros}) + {micros} - 1) / {micros} << {shift} END
                $$;""");
    }

    /** Each body is one expression, so the script needs no change of delimiter. */
    String mysql() {
        return fill("""
                -- For IDs of the layout {layout}. Times are in UTC.

                -- When an ID's tick starts. NULL for a number that is no ID of this layout.
                CREATE FUNCTION {prefix}_time(id BIGINT) RETURNS DATETIME(3) DETERMINISTIC NO SQL
                RETURN CASE WHEN {isId}
                  THEN TIMESTAMPADD(MICROSECOND, {tick} * {micros}, TIMESTAMP '{epoch}') END;

                -- The lowest ID whose time is not before t.
                CREATE FUNCTION {prefix}_first_id(t DATETIME(6)) RETURNS BIGINT DETERMINISTIC NO SQL
                RETURN CASE WHEN t <= TIMESTAMP '{epoch}' THEN 0
                  WHEN t > TIMESTAMP '{last}' THEN {beyond}
                  ELSE ((TIMESTAMPDIFF(MICROSECOND, TIMESTAMP '{epoch}', t) + {micros} - 1) DIV {micros}) << {shift} END;""");
    }

    private String fill(String template) {
        long largest = layout.range(layout.epoch(), Collections.min(List.of(layout.end(), SqlText.LATEST)))
                .highest();
        int shift = layout.bits().totalBits() - layout.bits().timeBits();
        boolean negative = layout.readsNegativeIds();
        return SqlText.fill(
                template,
                Map.ofEntries(
                        Map.entry("layout", layout),
                        Map.entry("prefix", prefix),
                        Map.entry("epoch", layout.epoch()),
                        Map.entry("epochMicros", layout.epoch().toEpochMilli() * 1000),
                        Map.entry("shift", shift),
                        Map.entry("isId", negative ? "id IS NOT NULL" : "id BETWEEN 0 AND " + largest),
                        Map.entry(
                                "tick",
                                negative ? "(id >> " + shift + " & " + (-1L >>> shift) + ")" : "(id >> " + shift + ")"),
                        Map.entry("millis", layout.tick().toMillis()),
                        Map.entry("micros", layout.tick().toMillis() * 1000),
                        Map.entry("last", layout.decode(largest).time()),
                        Map.entry("beyond", largest == Long.MAX_VALUE ? largest : largest + 1)));
    }
}
