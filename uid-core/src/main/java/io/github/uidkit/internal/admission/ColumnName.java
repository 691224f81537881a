package io.github.uidkit.internal.admission;

import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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

    /** The table as a statement names it. */
    String table(DatabaseMetaData database) throws SQLException {
        return quoted(stored(database).subList(0, parts.size() - 1), database);
    }

    /** The column as a statement names it. */
    String column(DatabaseMetaData database) throws SQLException {
        return quoted(stored(database).subList(parts.size() - 1, parts.size()), database);
    }

    /** The parts as the catalog has them. One without quotes gets the case that the database gives it. */
    List<String> stored(DatabaseMetaData database) throws SQLException {
        boolean upper = database.storesUpperCaseIdentifiers();
        boolean lower = database.storesLowerCaseIdentifiers();
        return parts.stream()
                .map(part -> part.startsWith("\"")
                        ? part.substring(1, part.length() - 1)
                        : upper ? part.toUpperCase(Locale.ROOT) : lower ? part.toLowerCase(Locale.ROOT) : part)
                .toList();
    }

    /** Every part is quoted, since a table may be called {@code order}. */
    private static String quoted(List<String> stored, DatabaseMetaData database) throws SQLException {
        String mark = database.getIdentifierQuoteString().strip();
        return stored.stream().map(part -> mark + part + mark).collect(Collectors.joining("."));
    }

    @Override
    public String toString() {
        return String.join(".", parts);
    }
}
