package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.GeneratorName;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * The columns that a name has been admitted with. Each is a record {@code NAME#column:DIGEST}, whose text is the column's name. If the
 * column is not in the application's main database, a question mark comes first. These are stored formats.
 */
public final class KnownColumns {
    private static final String KEY = "#column:";
    private static final String ELSEWHERE = "?";

    private KnownColumns() {}

    /** A setting and a framework may write one column with other quotes or in another case. */
    static String key(GeneratorName name, Columns.Located column) {
        String plain = column.name().toString().replace("\"", "").toLowerCase(Locale.ROOT);
        return name.scope()
                + KEY
                + Long.toHexString(UUID.nameUUIDFromBytes(plain.getBytes(StandardCharsets.UTF_8))
                        .getLeastSignificantBits());
    }

    static String text(Columns.Located column) {
        return (column.database() == null ? "" : ELSEWHERE) + column.name();
    }

    /** Whether a record's key is that of one of a name's columns. */
    public static boolean isKey(GeneratorName name, String key) {
        return key.startsWith(name.scope() + KEY);
    }

    /** The column in a record's text; empty if only its own application can reach it. */
    static Optional<Columns.Located> read(String text) {
        return text.startsWith(ELSEWHERE) || !ColumnName.isName(text)
                ? Optional.empty()
                : Optional.of(new Columns.Located(ColumnName.parseAll(text).get(0), null, Columns.Origin.RECORD));
    }
}
