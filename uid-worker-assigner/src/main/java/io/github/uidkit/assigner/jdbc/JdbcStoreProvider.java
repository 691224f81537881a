package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.StoreProvider;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opens {@code jdbc:} URLs, {@code embedded} and data sources. It is public only for {@code ServiceLoader}. */
public final class JdbcStoreProvider implements StoreProvider {
    private static final Pattern EMBEDDED = Pattern.compile("(?is)embedded(?::(.*))?");

    @Override
    public boolean accepts(StoreSettings settings) {
        return settings.dataSource() != null
                || settings.url().startsWith("jdbc:")
                || EMBEDDED.matcher(settings.url()).matches();
    }

    @Override
    public BatchStore open(StoreSettings settings) {
        Matcher embedded = EMBEDDED.matcher(settings.url());
        if (embedded.matches()) {
            return EmbeddedStore.open(embedded.group(1), settings);
        }
        if (LocalDatabases.isRelative(settings.url())) {
            throw new UidSettingsException(settings
                    + " is a relative path, so a process in another directory would begin a second store and repeat IDs."
                    + " Give the file's absolute path in uid.store.url.");
        }
        Database database = new Database(new ServerConnections(settings), settings);
        Dialect named = settings.dataSource() == null
                ? Dialect.named(settings.url().split(":", 3)[1]).orElse(null)
                : null;
        // A URL of H2 does not settle it, since H2 may be imitating another product.
        return named != null && !named.isInProcess()
                ? new JdbcStore(database, settings)
                : new StoreByProduct(database, settings);
    }

    @Override
    public StoreTraits.Reach reach(StoreSettings settings) {
        return EMBEDDED.matcher(settings.url()).matches()
                ? StoreTraits.Reach.HOST
                : LocalDatabases.reach(settings.url());
    }
}
