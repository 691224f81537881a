package io.github.uidkit.internal.admission;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Asks PostgreSQL or MySQL which tables a view reads, through any views in between. */
final class ViewTables {
    private static final String POSTGRESQL = """
            WITH RECURSIVE under (id) AS (SELECT to_regclass(?)::oid UNION SELECT n.id FROM under u, LATERAL (
              SELECT d.refobjid FROM pg_catalog.pg_rewrite w JOIN pg_catalog.pg_depend d ON d.objid = w.oid
                AND d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.refclassid = 'pg_catalog.pg_class'::regclass
              WHERE w.ev_class = u.id
              UNION SELECT inhparent FROM pg_catalog.pg_inherits WHERE inhrelid = u.id) n (id))
            SELECT s.nspname, c.relname, pg_table_is_visible(c.oid) FROM under u JOIN pg_catalog.pg_class c ON c.oid = u.id
            JOIN pg_catalog.pg_namespace s ON s.oid = c.relnamespace WHERE c.relkind IN ('r', 'p', 'f')""";

    /** It has no row for a table, or for a view that the user may not see. The text is empty if the user may not read it. */
    private static final String MYSQL = """
            SELECT COALESCE(view_definition, '') FROM information_schema.views WHERE table_schema = ? AND table_name = ?""";

    /** MariaDB has no list of a view's tables, but both servers store its query with every table written in this one way. */
    private static final Pattern SOURCE = Pattern.compile("(?:from|join) \\(*`([^`]+)`\\.`([^`]+)`");

    private ViewTables() {}

    /**
     * A table behind a view.
     *
     * @param isVisible whether its name alone leads to it
     */
    record Table(String schema, String name, boolean isVisible) {
        boolean has(ColumnName column) {
            List<String> parts =
                    column.parts().stream().map(part -> part.replace("\"", "")).toList();
            return name.equalsIgnoreCase(parts.get(parts.size() - 2))
                    && (parts.size() == 2 ? isVisible : schema.equalsIgnoreCase(parts.get(parts.size() - 3)));
        }

        @Override
        public String toString() {
            return schema + "." + name;
        }
    }

    /** On PostgreSQL with their parents, which have all their rows. Empty if this user may not read a view's query. */
    static List<Table> of(Queries queries, ColumnName view) throws SQLException {
        List<Table> tables = new ArrayList<>();
        if (queries.product == Queries.Product.POSTGRESQL) {
            queries.each(
                    POSTGRESQL,
                    List.of(view.table(queries.database)),
                    row -> tables.add(new Table(row.getString(1), row.getString(2), row.getBoolean(3))));
            return tables;
        }
        List<String> present = new ArrayList<>();
        queries.each("SELECT COALESCE(DATABASE(), '')", List.of(), row -> present.add(row.getString(1)));
        List<String> parts = view.stored(queries.database);
        Deque<List<String>> waiting = new ArrayDeque<>();
        waiting.add(
                List.of(parts.size() > 2 ? parts.get(parts.size() - 3) : present.get(0), parts.get(parts.size() - 2)));
        Set<List<String>> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            List<String> name = waiting.remove();
            List<String> query = new ArrayList<>();
            queries.each(MYSQL, name, row -> query.add(row.getString(1)));
            if (query.isEmpty()) {
                tables.add(new Table(name.get(0), name.get(1), present.contains(name.get(0))));
            } else if (query.get(0).isEmpty()) {
                return List.of();
            } else {
                SOURCE.matcher(query.get(0))
                        .results()
                        .map(source -> List.of(source.group(1), source.group(2)))
                        .filter(seen::add)
                        .forEach(waiting::add);
            }
        }
        return tables;
    }
}
