package io.github.uidkit.store;

/** Opens one kind of {@link BatchStore}. Providers are found through {@link java.util.ServiceLoader}. */
public interface StoreProvider {
    /** Whether the URL's scheme, or the data source, is this provider's. */
    boolean accepts(StoreSettings settings);

    /** Makes a store without connecting to it. A missing client library is refused here, with its coordinates. */
    BatchStore open(StoreSettings settings);

    /** How far a store reaches, as far as its settings tell. It is asked where no connection may be made, as when a job is planned. */
    default StoreTraits.Reach reach(StoreSettings settings) {
        return StoreTraits.Reach.NETWORK;
    }
}
