package io.github.uidkit.internal.admission;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the highest values that columns hold in a generator's form. */
final class HighestValues {
    /** What is kept of a serial with keys must fit a small heap. */
    private static final int MOST_KEYS = 5000;

    private static final int DEPTH_OF_A_KEY = 8;

    /**
     * Values that may have unseen ones below them are stepped over, which costs much of the room if they lie in its upper half. So of
     * those, this many are read: a smaller block of hand-made rows is then seen whole, and so is what lies below it.
     */
    private static final int DEEP = 2000;

    /** A scan keeps that many of each key, until it holds this many in all. */
    private static final int MOST_KEPT_DEEP = 50_000;

    private final Queries queries;

    HighestValues(Queries queries) {
        this.queries = queries;
    }

    /** Whether the database can pick the probe's highest values, in a statement that others may share. */
    boolean canShare(Probe probe) {
        return queries.product != Queries.Product.OTHER && probe.form instanceof Form.Numbered;
    }

    /** Answers probes that can share a statement, with one. */
    void readTogether(List<Probe> probes) throws SQLException {
        List<Tops> tops = probes.stream()
                .map(probe -> new Tops(probe, ((Form.Numbered) probe.form).depth()))
                .toList();
        fetch(tops);
        List<Tops> deeper = tops.stream()
                .filter(Tops::isWorthMore)
                .map(few -> new Tops(few.probe, DEEP))
                .toList();
        try {
            if (!deeper.isEmpty()) {
                fetch(deeper);
            }
        } catch (SQLException slow) {
            // The first answer is still true.
            deeper = List.of();
        }
        Map<Probe, Tops> best = new HashMap<>();
        Stream.concat(tops.stream(), deeper.stream()).forEach(each -> best.put(each.probe, each));
        best.values().forEach(Tops::answerWithHighest);
    }

    private void fetch(List<Tops> tops) throws SQLException {
        if (queries.product == Queries.Product.OTHER) {
            Tops one = tops.get(0);
            String column = column(one.probe);
            queries.first(
                    one.depth,
                    "SELECT " + column + from(one.probe) + " WHERE "
                            + highestNumbers(column, (Form.Numbered) one.probe.form),
                    row -> one.add(row.getString(1)));
            return;
        }
        StringJoiner union = new StringJoiner(" UNION ALL ");
        List<String> parameters = new ArrayList<>();
        boolean mySql = queries.product == Queries.Product.MYSQL;
        for (int i = 0; i < tops.size(); i++) {
            Probe probe = tops.get(i).probe;
            int depth = tops.get(i).depth;
            Form.Numbered form = (Form.Numbered) probe.form;
            String column = column(probe);
            union.add("(SELECT " + i + ", CAST(" + column + (mySql ? " AS CHAR)" : " AS VARCHAR)") + from(probe)
                    + " WHERE "
                    + (isText(probe) ? highestTexts(column, form, parameters) : highestNumbers(column, form))
                    + (mySql ? " LIMIT " + depth : " FETCH FIRST " + depth + " ROWS ONLY") + ")");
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
        Tops tops = new Tops(probe, DEEP);
        String select = "SELECT " + column(probe) + from(probe) + " WHERE ";
        // The percent sign at the end is for the blanks with which a CHAR column pads its values.
        queries.stream(
                select + column(probe) + (isText(probe) ? " LIKE ? ESCAPE '!'" : " IS NOT NULL"),
                isText(probe) ? List.of(probe.form.like() + "%") : List.of(),
                row -> tops.add(row.getString(1)));
        tops.answer(true);
    }

    private String column(Probe probe) throws SQLException {
        return "t." + probe.name().column(queries.database);
    }

    private String from(Probe probe) throws SQLException {
        return " FROM " + probe.name().table(queries.database) + " t";
    }

    private static boolean isText(Probe probe) {
        return Objects.requireNonNull(probe.definition).isText();
    }

    /** A numeric column can hold a serial that has only digits. Each width of its number is then one range of values. */
    private static String highestNumbers(String column, Form.Numbered form) {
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
        return ranges + " ORDER BY " + column + " DESC";
    }

    /** The user's own text goes in as parameters. The first conditions are those that an index can serve. */
    private String highestTexts(String column, Form.Numbered form, List<String> parameters) {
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
        return where + " AND " + number + " <= " + form.largest() + " ORDER BY "
                + (oneWidth || form.mayUseTextOrder() ? column : number) + " DESC";
    }

    /** The highest values that have been read of one column, by key. */
    private static final class Tops {
        private final Probe probe;
        private final boolean isText;
        private final Map<String, TreeSet<Long>> byKey = new HashMap<>();
        private final Set<String> cutShort = new HashSet<>();
        private final int depth;
        private long rows;
        private int kept;
        private boolean hasEveryKey = true;

        Tops(Probe probe, int depth) {
            this.probe = probe;
            this.depth = depth;
            isText = isText(probe);
        }

        void add(String value) {
            rows++;
            String text = value.strip();
            if (!isText) {
                text = text.replaceFirst("\\.0*$", "");
                text = "0".repeat(Math.max(0, probe.form.shortest() - text.length())) + text;
            }
            probe.form.read(text).ifPresent(read -> keep(read.getKey(), read.getValue()));
        }

        private void keep(String ownKey, long number) {
            boolean fits = byKey.size() < MOST_KEYS || byKey.containsKey(ownKey);
            hasEveryKey &= fits;
            String key = fits ? ownKey : Answer.NO_KEY;
            TreeSet<Long> numbers = byKey.computeIfAbsent(key, unused -> new TreeSet<>());
            kept += numbers.add(number) ? 1 : 0;
            if (numbers.size() > (kept <= MOST_KEPT_DEEP ? depth : DEPTH_OF_A_KEY)) {
                numbers.pollFirst();
                kept--;
                cutShort.add(key);
            }
        }

        boolean isWorthMore() {
            TreeSet<Long> numbers = byKey.get(Answer.NO_KEY);
            long room = Math.min(
                    ((Form.Numbered) probe.form).largest(),
                    Objects.requireNonNull(probe.definition).capacity());
            return rows == depth && depth < DEEP && numbers != null && numbers.last() > room / 2;
        }

        /** For a query that gave only its first rows. */
        void answerWithHighest() {
            answer(rows < depth);
        }

        void answer(boolean sawEveryRow) {
            Map<String, Answer.Values> found = new TreeMap<>();
            byKey.forEach((key, numbers) ->
                    found.put(key, new Answer.Values(List.copyOf(numbers), sawEveryRow && !cutShort.contains(key))));
            probe.answer = new Answer.Found(found, hasEveryKey);
        }
    }
}
