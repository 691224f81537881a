package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.sql.SqlDialect;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a column is defined.
 *
 * @param type as the database writes it, such as {@code varchar(20)} or {@code int unsigned}
 * @param own the column's own source of keys, if it has one
 * @param hidesRows whether row-level security keeps some rows from this user
 * @param ignoresCase whether it takes texts in different cases for the same, though the database's text functions do not
 * @param view null unless the column is a view's that takes inserts
 */
record Definition(
        String type,
        Optional<OwnCounter> own,
        boolean hidesRows,
        boolean ignoresCase,
        @Nullable View view) {
    private static final Pattern SIZE = Pattern.compile("\\((\\d{1,10})(?:, ?(\\d{1,9}))?\\)");
    private static final Pattern NUMBER = Pattern.compile(
            "(?:(?:TINY|SMALL|MEDIUM|BIG)?(?:INT(?:EGER|\\d)?|SERIAL)|NUM\\w+|DEC\\w*|DOUBLE|REAL|FLOAT\\d?)\\b.*");

    /** Any number of so many digits fits a long. */
    private static final int LONG_DIGITS = 18;

    /** A column of a table, with nothing unusual about its rows. */
    Definition(String type, Optional<OwnCounter> own) {
        this(type, own, false, false, null);
    }

    /**
     * A view whose inserts go to a table. It does not show that table's other rows, or its own counter.
     *
     * @param counts whether the driver says that the table has an {@code AUTO_INCREMENT} counter
     * @param tables those that it reads; empty if they are not known
     */
    record View(boolean counts, List<ViewTables.Table> tables) {
        boolean mayRead(ColumnName column) {
            return tables.isEmpty() || tables.stream().anyMatch(table -> table.has(column));
        }
    }

    /**
     * An {@code AUTO_INCREMENT} column's counter, an identity or a sequence, from which other programs may take keys.
     *
     * @param next empty if this user may not see it
     * @param followsInserts whether it moves past any key that is inserted, as on MySQL and MariaDB
     * @param allowInserts the statement that lets an insert give the key, if the column refuses that; otherwise empty
     * @param moveTo the statement that sets it, up to the value
     * @param remove the statements that take it off the column
     * @param place where a default can take its place; null on a database that cannot make IDs
     */
    record OwnCounter(
            OptionalLong next,
            boolean followsInserts,
            String allowInserts,
            String moveTo,
            List<String> remove,
            @Nullable Place place) {}

    /** A column, with its names as a statement writes them. */
    record Place(SqlDialect dialect, String table, String column) {}

    private String upper() {
        return type.toUpperCase(Locale.ROOT);
    }

    boolean isText() {
        return upper().contains("CHAR") || upper().contains("TEXT");
    }

    /** Some schemas keep their texts in such columns. */
    boolean isBytes() {
        return upper().matches("(BYTEA|(VAR)?BINARY(?! LARGE))\\b.*");
    }

    /** The most characters that a text column holds. */
    long width() {
        Matcher size = SIZE.matcher(type);
        return isText() && size.find() ? Long.parseLong(size.group(1)) : Long.MAX_VALUE;
    }

    boolean isNumber() {
        return NUMBER.matcher(upper()).matches();
    }

    /** The largest number up to which the column holds every one exactly. */
    long capacity() {
        int bits = switch (upper().split("[ (]", 2)[0]) {
            case "TINYINT" -> 8;
            case "SMALLINT", "INT2", "SMALLSERIAL" -> 16;
            case "MEDIUMINT" -> 24;
            case "INT", "INTEGER", "INT4", "SERIAL" -> 32;
            case "REAL", "FLOAT4" -> 25;
            case "DOUBLE", "FLOAT", "FLOAT8" -> 54;
            default -> 0;
        };
        if (bits > 0) {
            return (1L << (upper().contains("UNSIGNED") ? bits : bits - 1)) - 1;
        }
        Matcher size = SIZE.matcher(type);
        long digits = (isText() || upper().matches("(NUM|DEC).*")) && size.find()
                ? Long.parseLong(size.group(1)) - (size.group(2) == null ? 0 : Long.parseLong(size.group(2)))
                : 0;
        return digits > 0 && digits <= LONG_DIGITS ? Long.parseLong("9".repeat((int) digits)) : Long.MAX_VALUE;
    }
}
