package io.github.uidkit.assigner.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.StoreSettings;

/** The check for a store's optional client library. */
public final class ClientLibrary {
    private ClientLibrary() {}

    public static void require(String className, String coordinates, StoreSettings settings) {
        try {
            Class.forName(className, false, ClientLibrary.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw new UidSettingsException(
                    "The store " + settings + " needs " + coordinates + ". Add it to your dependencies.", e);
        }
    }
}
