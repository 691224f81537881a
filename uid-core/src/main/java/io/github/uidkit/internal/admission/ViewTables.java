package io.github.uidkit.internal.admission;

import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** Asks PostgreSQL or MySQL which tables a view reads, through any views in between. */
final class ViewTables {
    private static final String POSTGRESQL = """
            WITH RECURSIVE under (id) AS (SELECT to_regclass(?)::oid UNION SELECT d.refobjid FROM under u
              JOIN pg_catalog.pg_rewrite w ON w.ev_class = u.id
              JOIN pg_catalog.pg_depend d ON d.classid = 'pg_catalog.pg_rewrite'::regclass AND d.objid = w.oid
                AND d.refclassid = 'pg_catalog.pg_class'::regclass)
            SELECT c.relname FROM under u JOIN pg_catalog.pg_class c ON c.oid = u.id WHERE c.relkind IN ('r', 'p', 'f')""";

    private static final String MYSQL = """
            SELECT COALESCE(view_definition, '') FROM information_schema.views
            WHERE table_schema = COALESCE(NULLIF(?, ''), DATABASE()) AND table_name = ?""";

    /** MariaDB has no list of a view's tables, but both servers store its query with every table written in this one way. */
    private static final Pattern SOURCE = Pattern.compile("(?:from|join) \\(*`([^`]+)`\\.`([^`]+)`");

    private ViewTables() {}

    /** Their names without a schema, in any case. Empty if this user may not know them all. */
    static Set<String> of(Queries queries, ColumnName view) throws SQLException {
        Set<String> tables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        if (queries.product == Queries.Product.POSTGRESQL) {
            queries.each(POSTGRESQL, List.of(view.table(queries.database)), row -> tables.add(row.getString(1)));
            return tables;
        }
        List<String> parts = view.stored(queries.database);
        Deque<List<String>> waiting = new ArrayDeque<>();
        waiting.add(List.of(parts.size() > 2 ? parts.get(parts.size() - 3) : "", parts.get(parts.size() - 2)));
        Set<List<String>> seen = new HashSet<>();
        while (!waiting.isEmpty()) {
            List<String> name = waiting.remove();
            List<String> query = new ArrayList<>();
            queries.each(MYSQL, name, row -> query.add(row.getString(1)));
            if (query.isEmpty()) {
                tables.add(name.get(1));
            } else if (query.get(0).isEmpty()) {
                return Set.of();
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
