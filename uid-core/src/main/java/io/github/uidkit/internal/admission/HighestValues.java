package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.stores.LockWaits;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;

/** Reads the highest values that columns hold in a generator's form. */
final class HighestValues {
    private final Queries queries;

    HighestValues(Queries queries) {
        this.queries = queries;
    }

    /** Whether a column can hold a generator's values, in a way that can be read here. */
    boolean canRead(Definition column) {
        return column.isText() || column.isNumber() || (column.isBytes() && queries.product != Queries.Product.OTHER);
    }

    /** Whether the database can pick the probe's highest values, in a statement that others may share. */
    boolean canShare(Probe probe) {
        return queries.product != Queries.Product.OTHER && probe.form instanceof Form.Numbered;
    }

    /** Answers probes that can share a statement, with one. */
    void readTogether(List<Probe> probes) throws SQLException {
        List<Tops> asked = probes.stream().map(Tops::few).toList();
        fetch(asked);
        Map<Probe, Tops> best = new HashMap<>();
        try {
            while (!asked.isEmpty()) {
                asked.forEach(tops -> best.put(tops.probe, tops));
                asked = asked.stream().flatMap(tops -> tops.further().stream()).toList();
                fetch(asked);
            }
        } catch (SQLException slow) {
            // The earlier answers are still true. But a look at one table at a time can wait for a lock, and so learn
            // more.
            if (queries.spansTables && LockWaits.gaveWay(slow)) {
                throw slow;
            }
        }
        best.values().forEach(Tops::answerWithHighest);
    }

    private void fetch(List<Tops> tops) throws SQLException {
        if (tops.isEmpty()) {
            return;
        }
        if (queries.product == Queries.Product.OTHER) {
            Tops one = tops.get(0);
            String column = column(one.probe);
            queries.first(
                    one.depth,
                    "SELECT " + column + from(one.probe) + " WHERE "
                            + highestNumbers(column, (Form.Numbered) one.form, order(one, column)),
                    row -> one.add(row.getString(1)));
            return;
        }
        StringJoiner union = new StringJoiner(" UNION ALL ");
        List<String> parameters = new ArrayList<>();
        boolean mySql = queries.product == Queries.Product.MYSQL;
        for (int i = 0; i < tops.size(); i++) {
            Probe probe = tops.get(i).probe;
            int depth = tops.get(i).depth;
            Form.Numbered form = (Form.Numbered) tops.get(i).form;
            String column = column(probe);
            String order = order(tops.get(i), column);
            int before = parameters.size();
            union.add("(SELECT " + i + ", CAST(" + column + (mySql ? " AS CHAR)" : " AS VARCHAR)") + from(probe)
                    + " WHERE "
                    + (isText(probe)
                            ? highestTexts(column, form, order, parameters)
                            : highestNumbers(column, form, order))
                    + (mySql ? " LIMIT " + depth : " FETCH FIRST " + depth + " ROWS ONLY") + ")");
            parameters.subList(before, parameters.size()).replaceAll(text -> inCaseOf(probe, text));
        }
        queries.each(
                union.toString(), parameters, row -> tops.get(row.getInt(1)).add(row.getString(2)));
    }

    /** Answers one probe. */
    void read(Probe probe) throws SQLException {
        if (canShare(probe) || (!isText(probe) && probe.form instanceof Form.Numbered)) {
            readTogether(List.of(probe));
            return;
        }
        Tops tops = Tops.ofScan(probe);
        // A key keeps its case, so a text is fetched as it is stored.
        String select = "SELECT " + stored(probe) + from(probe) + " WHERE ";
        // The percent sign at the end is for the blanks with which a CHAR column pads its values.
        queries.stream(
                select + column(probe) + (isText(probe) ? " LIKE ? ESCAPE '!'" : " IS NOT NULL"),
                isText(probe) ? List.of(inCaseOf(probe, probe.form.like() + "%")) : List.of(),
                row -> tops.add(row.getString(1)));
        tops.answer(true);
    }

    private static String order(Tops tops, String column) {
        return (tops.isDistinct ? " GROUP BY " + column : "") + " ORDER BY ";
    }

    /** The column's values, with bytes as text. A column of a fixed width pads those with zeros. */
    private String stored(Probe probe) throws SQLException {
        String column = "t." + probe.name().column(queries.database);
        if (!Objects.requireNonNull(probe.definition).isBytes()) {
            return column;
        }
        return switch (queries.product) {
            case POSTGRESQL -> "ENCODE(" + column + ", 'escape')";
            case MYSQL -> "CAST(TRIM(TRAILING 0x00 FROM " + column + ") AS CHAR)";
            default -> "RTRIM(UTF8TOSTRING(" + column + "), CHAR(0))";
        };
    }

    /** The same as they are compared: in capitals, where the column ignores case. PostgreSQL has no LIKE under such a collation. */
    private String column(Probe probe) throws SQLException {
        String collation = queries.product == Queries.Product.POSTGRESQL ? " COLLATE \"default\"" : "";
        return ignoresCase(probe) ? "UPPER(CAST(" + stored(probe) + " AS VARCHAR)" + collation + ")" : stored(probe);
    }

    private static String inCaseOf(Probe probe, String text) {
        return ignoresCase(probe) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private static boolean ignoresCase(Probe probe) {
        return isText(probe) && Objects.requireNonNull(probe.definition).ignoresCase();
    }

    private String from(Probe probe) throws SQLException {
        return " FROM " + probe.name().table(queries.database) + " t";
    }

    private static boolean isText(Probe probe) {
        return !Objects.requireNonNull(probe.definition).isNumber();
    }

    /** A numeric column can hold a serial that has only digits. Each width of its number is then one range of values. */
    private static String highestNumbers(String column, Form.Numbered form, String order) {
        StringJoiner ranges = new StringJoiner(" OR ").setEmptyValue("1 = 0");
        if (form.isBare()) {
            ranges.add(column + " <= " + form.largest());
        } else if ((form.prefix() + form.suffix()).matches("[0-9]*")) {
            for (int digits = form.leastDigits(); digits <= form.mostDigits(); digits++) {
                int rest = digits + form.suffix().length() + form.checkDigits();
                ranges.add(column + " BETWEEN " + form.prefix() + "0".repeat(rest) + " AND " + form.prefix()
                        + "9".repeat(rest));
            }
        }
        return ranges + order + column + " DESC";
    }

    /** The user's own text goes in as parameters. The first conditions are those that an index can serve. */
    private String highestTexts(String column, Form.Numbered form, String order, List<String> parameters) {
        boolean oneWidth = form.leastDigits() == form.mostDigits();
        StringJoiner where = new StringJoiner(" AND ").add(column + " >= ?");
        parameters.add(form.prefix() + "0");
        if (oneWidth || form.suffix().isEmpty()) {
            where.add(column + " <= ?");
            parameters.add(form.prefix() + "9".repeat(form.mostDigits()) + form.suffix() + "9");
        }
        String text = "RTRIM(" + column + ")";
        where.add(text + " LIKE ? ESCAPE '!'");
        parameters.add(form.like());
        int before = form.prefix().codePointCount(0, form.prefix().length());
        int after = form.suffix().codePointCount(0, form.suffix().length()) + form.checkDigits();
        String digits = "SUBSTRING(" + text + " FROM " + (before + 1) + " FOR GREATEST(0, CHAR_LENGTH(" + text + ") - "
                + (before + after) + "))";
        String isNumber = digits + (queries.product == Queries.Product.POSTGRESQL ? " ~ " : " REGEXP ") + "'^[0-9]{"
                + form.leastDigits() + "," + form.mostDigits() + "}$'";
        // As text, 999 comes after 1000. So where the width varies, the numbers must be worked out and sorted.
        String number = "CASE WHEN " + isNumber + " THEN CAST(" + digits + " AS DECIMAL(20)) END";
        return where + " AND " + number + " <= " + form.largest() + order
                + (oneWidth || form.mayUseTextOrder() ? column : number) + " DESC";
    }
}
