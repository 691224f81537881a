package io.github.uidkit.store;

import io.github.uidkit.text.StoreUrls;
import java.time.Duration;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a store.
 *
 * @param url empty when a data source is given
 * @param user empty for none
 * @param password empty for none
 * @param callTimeout the longest that one call to the store may take
 */
public record StoreSettings(
        String url,
        String user,
        String password,
        @Nullable DataSource dataSource,
        boolean createSchema,
        boolean trustDurability,
        Duration callTimeout) {

    /** Names the store without its credentials and options, for messages. */
    @Override
    public String toString() {
        return dataSource == null ? StoreUrls.display(url) : "the DataSource";
    }
}
