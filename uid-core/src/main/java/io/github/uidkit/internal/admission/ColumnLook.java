package io.github.uidkit.internal.admission;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Looks at the columns of one database. Ordinarily that takes two statements for all of them: one to the catalog, and one for their
 * highest values. If one table is locked, slow or forbidden, it spoils the statement for all, and they are then asked one by one.
 */
final class ColumnLook {
    private static final int COLUMNS_PER_STATEMENT = 250;

    private final Queries queries;
    private final Catalog catalog;
    private final HighestValues values;
    private final List<Probe> probes;

    ColumnLook(Connection connection, List<Probe> probes) throws SQLException {
        queries = new Queries(connection);
        catalog = new Catalog(queries);
        values = new HighestValues(queries);
        this.probes = probes;
    }

    private List<Probe> open(Predicate<Probe> test) {
        return probes.stream().filter(Probe::isOpen).filter(test).toList();
    }

    /** Answers what can be answered at once. It gives up at the first statement that takes a second, or that gives way to a lock. */
    void quickly() {
        queries.spansTables = probes.size() > 1;
        try {
            for (List<Probe> some : inGroups(open(probe -> probe.definition == null))) {
                catalog.defineListed(some);
            }
            open(probe -> probe.definition != null).forEach(this::judgeDefinition);
            for (List<Probe> some : inGroups(open(probe -> probe.definition != null && values.canShare(probe)))) {
                values.readTogether(some);
            }
        } catch (SQLException spoiled) {
            // Asking one by one shows whose fault it was.
        } finally {
            queries.spansTables = false;
        }
    }

    /** Gives each column of a queue a second. Other connections may take from the same queue. */
    void briefly(Queue<Probe> waiting) {
        Stream.generate(waiting::poll).takeWhile(Objects::nonNull).forEach(this::ask);
    }

    /** Gives each column that is left its full time. */
    void patiently(int mostSeconds) {
        queries.seconds = mostSeconds;
        open(probe -> true).forEach(this::ask);
    }

    private static List<List<Probe>> inGroups(List<Probe> all) {
        List<List<Probe>> groups = new ArrayList<>();
        for (int from = 0; from < all.size(); from += COLUMNS_PER_STATEMENT) {
            groups.add(all.subList(from, Math.min(all.size(), from + COLUMNS_PER_STATEMENT)));
        }
        return groups;
    }

    private void ask(Probe probe) {
        try {
            if (probe.definition == null) {
                define(probe);
                judgeDefinition(probe);
            }
            if (probe.isOpen()) {
                values.read(probe);
            }
        } catch (SQLException e) {
            // Another connection may have got an answer meanwhile.
            if (probe.isOpen()) {
                probe.answer = explain(probe, e);
            }
        }
    }

    private void define(Probe probe) throws SQLException {
        try {
            catalog.defineListed(List.of(probe));
        } catch (SQLException e) {
            // A server that only speaks another's protocol may have no such catalog.
            if (!Queries.isAbsence(e) && !(e instanceof SQLFeatureNotSupportedException)) {
                throw e;
            }
        }
        if (probe.definition == null) {
            probe.definition = catalog.describe(probe);
        }
    }

    private void judgeDefinition(Probe probe) {
        Definition definition = Objects.requireNonNull(probe.definition);
        if (definition.hidesRows()) {
            probe.answer = new Answer.Unknown("has rows that row-level security hides from this user", true);
        } else if (!values.canRead(definition)) {
            probe.answer = new Answer.Absent("it has the type " + definition.type() + ", which holds no number");
        }
    }

    private static Answer explain(Probe probe, SQLException failure) {
        if (Queries.isMissingColumn(failure) && probe.column.origin() == Columns.Origin.SETTING) {
            return new Answer.Unknown("is not a column of that table, so its name may be mistyped", true);
        }
        return Queries.isAbsence(failure)
                ? new Answer.Absent(Queries.reason(failure))
                : new Answer.Unknown(
                        "could not be read (" + Queries.reason(failure)
                                + "): its table may be locked, or be large and have no index on that column",
                        false);
    }
}
