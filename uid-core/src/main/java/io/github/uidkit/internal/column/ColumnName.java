package io.github.uidkit.internal.column;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column as the settings name it: {@code TABLE.COLUMN}, perhaps with a schema before that. */
public record ColumnName(List<String> parts) {
    private static final String PART = "[\\p{L}_][\\p{L}\\p{N}_$]{0,127}|\"[^\"'`\\\\\\p{Cntrl}]{1,128}\"";
    /** A part of a name in SQL, in any database's quotes or in none. */
    private static final Pattern SQL_PART = Pattern.compile("\"([^\"]+)\"|`([^`]+)`|\\[([^]]+)]|([^.]+)");

    private static final int MOST_COLUMNS = 1000;

    /** Reads a list with commas. What it throws continues a sentence that starts with the key and value. */
    public static List<ColumnName> parseAll(String text) {
        List<ColumnName> names = Stream.of(text.replace('`', '"').split("\\s*,\\s*"))
                .map(name -> new ColumnName(List.of(name.split("\\.", -1))))
                .distinct()
                .toList();
        if (names.isEmpty() || names.size() > MOST_COLUMNS || !names.stream().allMatch(ColumnName::isSound)) {
            throw new IllegalArgumentException(
                    "is not a list of columns. Write TABLE.COLUMN or SCHEMA.TABLE.COLUMN, as in orders.id, with commas between them.");
        }
        return names;
    }

    /** A column as a framework writes it in SQL. It may not be {@linkplain #isSound sound}. */
    public static ColumnName inSql(String table, String column) {
        return new ColumnName(SQL_PART.matcher(table + "." + column)
                .results()
                .map(part -> part.group(4) != null
                        ? part.group()
                        : '"' + part.group().substring(1, part.group().length() - 1) + '"')
                .toList());
    }

    /** Whether a text names one column. */
    public static boolean isName(String text) {
        return new ColumnName(List.of(text.replace('`', '"').split("\\.", -1))).isSound();
    }

    /** Whether it can go into a statement as a name and nothing else. */
    boolean isSound() {
        return parts.size() >= 2 && parts.size() <= 4 && parts.stream().allMatch(part -> part.matches(PART));
    }

    /** The table as the user wrote it. */
    String table() {
        return String.join(".", parts.subList(0, parts.size() - 1));
    }

    /** The column as the user wrote it. */
    String column() {
        return parts.get(parts.size() - 1);
    }

    /** The table as a statement names it. */
    String table(DatabaseMetaData database) throws SQLException {
        List<String> quoted = new ArrayList<>();
        for (String part : parts.subList(0, parts.size() - 1)) {
            quoted.add(quote(part, database));
        }
        return String.join(".", quoted);
    }

    /** The column as a statement names it. */
    String column(DatabaseMetaData database) throws SQLException {
        return quote(column(), database);
    }

    /** Every part is quoted, since a table may be called {@code order}. A plain one gets the case that the database gives it. */
    private static String quote(String part, DatabaseMetaData database) throws SQLException {
        String stored = part;
        if (part.startsWith("\"")) {
            stored = part.substring(1, part.length() - 1);
        } else if (database.storesUpperCaseIdentifiers()) {
            stored = part.toUpperCase(Locale.ROOT);
        } else if (database.storesLowerCaseIdentifiers()) {
            stored = part.toLowerCase(Locale.ROOT);
        }
        String mark = database.getIdentifierQuoteString().strip();
        return mark + stored + mark;
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
