package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.sql.SqlDialect;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks a database how columns are defined: many at once where its catalog is known, and otherwise one at a time through the driver. */
final class Catalog {
    /**
     * A column's type is the one under all its domains. Its sequence is its identity's, or any that its default draws from. A unique
     * index on an expression of it is taken for one on {@code lower()}. The bit 8 says that a view takes inserts.
     */
    private static final String POSTGRESQL = """
            SELECT w.i, t.name,
              row_security_active(a.attrelid), a.attidentity, s.sequence::text, has_sequence_privilege(s.sequence, 'SELECT'),
              CASE WHEN has_sequence_privilege(s.sequence, 'USAGE') THEN pg_sequence_last_value(s.sequence) END,
              t.name LIKE '%%citext' OR EXISTS (SELECT FROM pg_catalog.pg_collation c WHERE c.oid = a.attcollation AND NOT c.collisdeterministic)
                OR EXISTS (SELECT FROM pg_catalog.pg_index x JOIN pg_catalog.pg_depend d ON d.objid = x.indexrelid AND d.refobjid = x.indrelid
                  AND d.classid = 'pg_catalog.pg_class'::regclass AND d.refobjsubid = a.attnum
                  WHERE x.indrelid = a.attrelid AND x.indisunique AND x.indexprs IS NOT NULL AND a.attnum <> ALL (x.indkey)),
              CASE r.relkind WHEN 'v' THEN pg_relation_is_updatable(r.oid, true) & 8 > 0 END
            FROM (VALUES %s) w (i, table_name, column_name)
            JOIN pg_catalog.pg_attribute a ON a.attrelid = to_regclass(w.table_name) AND a.attname = w.column_name AND NOT a.attisdropped
            JOIN pg_catalog.pg_class r ON r.oid = a.attrelid
            CROSS JOIN LATERAL (WITH RECURSIVE under (id, size, depth) AS (SELECT a.atttypid, a.atttypmod, 0 UNION ALL
                SELECT y.typbasetype, y.typtypmod, u.depth + 1 FROM under u JOIN pg_catalog.pg_type y ON y.oid = u.id AND y.typtype = 'd')
              SELECT format_type(id, size) AS name FROM under ORDER BY depth DESC LIMIT 1) t
            CROSS JOIN LATERAL (SELECT COALESCE(
              (SELECT d.refobjid::regclass FROM pg_catalog.pg_attrdef f
                JOIN pg_catalog.pg_depend d ON d.classid = 'pg_catalog.pg_attrdef'::regclass AND d.objid = f.oid
                JOIN pg_catalog.pg_sequence q ON q.seqrelid = d.refobjid WHERE f.adrelid = a.attrelid AND f.adnum = a.attnum LIMIT 1),
              CASE WHEN a.attidentity <> '' THEN pg_get_serial_sequence(w.table_name, w.column_name)::regclass END) AS sequence) s""";

    private static final String MYSQL = """
            SELECT table_name, column_name, column_type, extra, QUOTE(column_comment), table_name IN (
              SELECT table_name FROM information_schema.views WHERE table_schema = %1$s AND table_name IN (%2$s) AND is_updatable = 'YES')
            FROM information_schema.columns WHERE table_schema = %1$s AND table_name IN (%2$s)""";

    private static final String H2 = """
            SELECT TABLE_NAME, COLUMN_NAME, DATA_TYPE, COALESCE(CHARACTER_MAXIMUM_LENGTH, NUMERIC_PRECISION, 0), COALESCE(NUMERIC_SCALE, 0),
              IDENTITY_GENERATION, IDENTITY_BASE, (SELECT SETTING_VALUE FROM INFORMATION_SCHEMA.SETTINGS WHERE SETTING_NAME = 'MODE')
            FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_SCHEMA = %s AND TABLE_NAME IN (%s)""";

    private final Queries queries;

    Catalog(Queries queries) {
        this.queries = queries;
    }

    /** Gives each probe that the catalog lists its definition. */
    void defineListed(List<Probe> probes) throws SQLException {
        if (queries.product == Queries.Product.POSTGRESQL) {
            defineOnPostgres(probes);
        } else if (queries.product != Queries.Product.OTHER) {
            Map<List<String>, List<Probe>> bySchema = new LinkedHashMap<>();
            for (Probe probe : probes) {
                List<String> parts = probe.name().stored(queries.database);
                bySchema.computeIfAbsent(
                                parts.subList(Math.max(0, parts.size() - 3), parts.size() - 2),
                                unused -> new ArrayList<>())
                        .add(probe);
            }
            for (Map.Entry<List<String>, List<Probe>> schema : bySchema.entrySet()) {
                new Schema(schema.getKey(), schema.getValue()).define();
            }
        }
    }

    /** Asks the driver about one column. It throws if the table or the column is missing. */
    Definition describe(Probe probe) throws SQLException {
        String table = probe.name().table(queries.database);
        String column = probe.name().column(queries.database);
        // All of SQLite's integers have 64 bits, whatever they are declared as.
        boolean sqlite = queries.database.getDatabaseProductName().equals("SQLite");
        return queries.describe("SELECT " + column + " FROM " + table + " WHERE 1 = 0", described -> {
            String type = described.getColumnTypeName(1);
            return new Definition(
                    sqlite
                            ? type.matches("(?i).*(CHAR|TEXT).*") ? "TEXT" : "BIGINT"
                            : sized(type, described.getPrecision(1), described.getScale(1)),
                    described.isAutoIncrement(1)
                            ? Optional.of(standard(table, column, OptionalLong.empty(), false, false))
                            : Optional.empty());
        });
    }

    private static String sized(String type, long size, long scale) {
        return size > 0 && type.toUpperCase(Locale.ROOT).matches(".*CHAR.*|NUM.*|DEC.*")
                ? type + "(" + size + (scale > 0 ? "," + scale : "") + ")"
                : type;
    }

    /** An identity column as standard SQL has it. */
    private Definition.OwnCounter standard(
            String table, String column, OptionalLong next, boolean follows, boolean always) {
        String alter = "ALTER TABLE " + table + " ALTER COLUMN " + column;
        return new Definition.OwnCounter(
                next,
                follows,
                always ? alter + " SET GENERATED BY DEFAULT" : "",
                alter + " RESTART WITH ",
                // A serial column of PostgreSQL's has no identity, only a default.
                queries.product == Queries.Product.POSTGRESQL
                        ? List.of(alter + " DROP IDENTITY IF EXISTS", alter + " DROP DEFAULT")
                        : List.of(alter + " DROP IDENTITY"),
                place(table, column));
    }

    private Definition.@Nullable Place place(String table, String column) {
        return queries.product == Queries.Product.OTHER
                ? null
                : new Definition.Place(SqlDialect.valueOf(queries.product.name()), table, column);
    }

    private record PostgresColumn(
            Probe probe,
            String type,
            boolean hidesRows,
            boolean ignoresCase,
            boolean isView,
            String identity,
            @Nullable String sequence) {}

    private void defineOnPostgres(List<Probe> probes) throws SQLException {
        List<String> names = new ArrayList<>();
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < probes.size(); i++) {
            List<String> parts = probes.get(i).name().stored(queries.database);
            names.addAll(List.of(probes.get(i).name().table(queries.database), parts.get(parts.size() - 1)));
            values.add("(" + i + ", ?::text, ?::text)");
        }
        Map<Integer, PostgresColumn> listed = new HashMap<>();
        Map<Integer, Long> nexts = new HashMap<>();
        StringJoiner sequences = new StringJoiner(" UNION ALL ");
        queries.each(POSTGRESQL.formatted(values), names, row -> {
            int i = row.getInt(1);
            listed.put(
                    i,
                    new PostgresColumn(
                            probes.get(i),
                            row.getString(2),
                            row.getBoolean(3),
                            row.getBoolean(8),
                            row.getBoolean(9),
                            row.getString(4).strip(),
                            row.getString(5)));
            if (row.getBoolean(6)) {
                // Only the sequence itself shows the value at which it was restarted, before anybody has drawn from it.
                sequences.add("SELECT " + i + ", last_value, is_called FROM " + row.getString(5));
            } else if (row.getObject(7) != null) {
                nexts.put(i, after(row.getLong(7)));
            }
        });
        if (sequences.length() > 0) {
            queries.each(
                    sequences.toString(),
                    List.of(),
                    row -> nexts.put(row.getInt(1), row.getBoolean(3) ? after(row.getLong(2)) : row.getLong(2)));
        }
        for (Map.Entry<Integer, PostgresColumn> each : listed.entrySet()) {
            PostgresColumn column = each.getValue();
            Definition.OwnCounter own = standard(
                    column.probe.name().table(queries.database),
                    column.probe.name().column(queries.database),
                    optional(nexts.get(each.getKey())),
                    false,
                    column.identity.equals("a"));
            column.probe.definition = new Definition(
                    column.type,
                    column.sequence == null ? Optional.empty() : Optional.of(own),
                    column.hidesRows,
                    column.ignoresCase,
                    column.isView ? new Definition.View(false, ViewTables.of(queries, column.probe.name())) : null);
        }
    }

    private static long after(long value) {
        return Math.min(value, Long.MAX_VALUE - 1) + 1;
    }

    private static OptionalLong optional(@Nullable Long value) {
        return value == null ? OptionalLong.empty() : OptionalLong.of(value);
    }

    /** The columns of one schema, in a database that has the standard {@code information_schema}. */
    private final class Schema {
        /** The schema's name, unless it is the present one, and then the tables' names. */
        private final List<String> parameters = new ArrayList<>();

        /** By table and column, in any case. */
        private final Map<String, List<Probe>> wanted = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

        private final String schemaSql;
        private final String tablesSql;

        Schema(List<String> name, List<Probe> probes) throws SQLException {
            parameters.addAll(name);
            for (Probe probe : probes) {
                List<String> parts = probe.name().stored(queries.database);
                parameters.add(parts.get(parts.size() - 2));
                wanted.computeIfAbsent(
                                String.join("'", parts.subList(parts.size() - 2, parts.size())),
                                unused -> new ArrayList<>())
                        .add(probe);
            }
            schemaSql = !name.isEmpty() ? "?" : queries.product == Queries.Product.H2 ? "CURRENT_SCHEMA" : "DATABASE()";
            tablesSql = String.join(", ", Collections.nCopies(probes.size(), "?"));
        }

        private List<Probe> askingFor(ResultSet row) throws SQLException {
            return wanted.getOrDefault(row.getString(1) + "'" + row.getString(2), List.of());
        }

        void define() throws SQLException {
            if (queries.product == Queries.Product.H2) {
                queries.each(H2.formatted(schemaSql, tablesSql), parameters, this::defineOnH2);
            } else {
                defineOnMySql();
            }
        }

        private void defineOnH2(ResultSet row) throws SQLException {
            for (Probe probe : askingFor(row)) {
                String identity = row.getString(6);
                Definition.OwnCounter own = standard(
                        probe.name().table(queries.database),
                        probe.name().column(queries.database),
                        OptionalLong.of(row.getObject(7) == null ? Long.MAX_VALUE : row.getLong(7)),
                        row.getString(8).matches("(?i)MySQL|MariaDB|LEGACY"),
                        "ALWAYS".equals(identity));
                probe.definition = new Definition(
                        sized(row.getString(3), row.getLong(4), row.getLong(5)),
                        identity == null ? Optional.empty() : Optional.of(own),
                        false,
                        row.getString(3).endsWith("IGNORECASE"),
                        null);
            }
        }

        private record Counting(Probe probe, String table, String type, String comment) {}

        private void defineOnMySql() throws SQLException {
            List<Counting> counting = new ArrayList<>();
            Map<Probe, String> viewed = new HashMap<>();
            List<String> twice =
                    Stream.concat(parameters.stream(), parameters.stream()).toList();
            queries.each(MYSQL.formatted(schemaSql, tablesSql), twice, row -> {
                for (Probe probe : askingFor(row)) {
                    if (row.getBoolean(6)) {
                        viewed.put(probe, row.getString(3));
                    } else if (row.getString(4).toLowerCase(Locale.ROOT).contains("auto_increment")) {
                        counting.add(new Counting(probe, row.getString(1), row.getString(3), row.getString(5)));
                    } else {
                        probe.definition = new Definition(row.getString(3), Optional.empty());
                    }
                }
            });
            for (Map.Entry<Probe, String> view : viewed.entrySet()) {
                boolean counts = describe(view.getKey()).own().isPresent();
                view.getKey().definition = new Definition(
                        view.getValue(),
                        Optional.empty(),
                        false,
                        false,
                        new Definition.View(
                                counts, ViewTables.of(queries, view.getKey().name())));
            }
            Map<String, Long> nexts = counting.isEmpty() ? Map.of() : autoIncrements();
            for (Counting column : counting) {
                String alter = "ALTER TABLE " + column.probe.name().table(queries.database);
                String modify = alter + " MODIFY " + column.probe.name().column(queries.database) + " " + column.type
                        + " NOT NULL" + (column.comment.equals("''") ? "" : " COMMENT " + column.comment);
                // A column that a foreign key refers to can be changed only while such keys are not checked.
                List<String> remove = List.of("SET foreign_key_checks = 0", modify, "SET foreign_key_checks = 1");
                column.probe.definition = new Definition(
                        column.type,
                        Optional.of(new Definition.OwnCounter(
                                optional(nexts.get(column.table)),
                                true,
                                "",
                                alter + " AUTO_INCREMENT=",
                                remove,
                                place(
                                        column.probe.name().table(queries.database),
                                        column.probe.name().column(queries.database)))));
            }
        }

        /** MySQL would give values that are up to a day old. MariaDB has no such cache, and passes over the comments. */
        private Map<String, Long> autoIncrements() throws SQLException {
            Map<String, Long> nexts = new HashMap<>();
            queries.set("SET @uid_look = 1 /*!80003 , information_schema_stats_expiry = 0 */");
            try {
                queries.each(
                        "SELECT table_name, LEAST(auto_increment, " + Long.MAX_VALUE
                                + ") FROM information_schema.tables WHERE table_schema = " + schemaSql
                                + " AND table_name IN (" + tablesSql + ") AND auto_increment IS NOT NULL",
                        parameters,
                        row -> nexts.put(row.getString(1), row.getLong(2)));
            } finally {
                queries.set("SET @uid_look = NULL /*!80003 , information_schema_stats_expiry = DEFAULT */");
            }
            return nexts;
        }
    }
}
