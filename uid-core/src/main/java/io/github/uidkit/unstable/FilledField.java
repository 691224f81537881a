package io.github.uidkit.unstable;

import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * A field that a persistence framework fills from a generator. UidKit's integrations make these, and applications need not.
 *
 * @param label how a message names the field, at the start of a sentence
 * @param isInt whether it has only 32 bits, which limits the generator's {@code max-id}
 * @param column null if the framework does not know where it is stored
 */
public record FilledField(
        String label,
        String generator,
        boolean isInt,
        @Nullable Column column) {

    /**
     * Where a field is stored.
     *
     * @param table as the framework writes it in SQL, with any schema and quotes
     * @param name as the framework writes it in SQL
     *
     * @param database null for the database that has the columns which the settings name
     */
    public record Column(
            String table, String name, @Nullable DataSource database) {}
}
