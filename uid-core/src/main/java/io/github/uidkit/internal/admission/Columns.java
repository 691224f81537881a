package io.github.uidkit.internal.admission;

import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The columns that a generator fills, and where they are.
 *
 * @param isLookedAt false if the user has turned the look at columns off
 * @param source the application's main database, if that is not the generator's store
 * @param timeSettings the settings in use that only a time-based type may have, which a remedy that changes the type must name
 */
public record Columns(
        List<Located> all, boolean isLookedAt, @Nullable DataSource source, List<String> timeSettings) {
    public static final Columns NONE = new Columns(List.of(), false, null, List.of());

    /**
     * One column.
     *
     * @param database null for the main one
     */
    public record Located(ColumnName name, @Nullable DataSource database, Origin origin) {}

    /** Who has named a column. */
    public enum Origin {
        SETTING,
        FRAMEWORK,
        /** The store has it on record, from another process's start. */
        RECORD
    }
}
