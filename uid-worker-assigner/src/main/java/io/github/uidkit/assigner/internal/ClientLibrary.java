package io.github.uidkit.assigner.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.StoreSettings;

/** The check for a store's optional client library. */
public final class ClientLibrary {
    private ClientLibrary() {}

    public static boolean isPresent(String className) {
        try {
            Class.forName(className, false, ClientLibrary.class.getClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    public static void require(String className, String coordinates, StoreSettings settings) {
        if (!isPresent(className)) {
            throw new UidSettingsException(
                    "The store " + settings + " needs " + coordinates + ". Add it to your dependencies.");
        }
    }
}
