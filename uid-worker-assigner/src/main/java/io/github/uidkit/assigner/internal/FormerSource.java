package io.github.uidkit.assigner.internal;

import javax.sql.DataSource;

/**
 * Something that a {@link DataSource} can be unwrapped to, when 0.1.0 reached its database another way, and so may have
 * left its tables in another schema.
 */
public interface FormerSource {
    /** The application's own. */
    DataSource present();

    /** The copy of it that 0.1.0 made. */
    DataSource former();
}
