package io.github.uidkit.assigner.internal;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.StoreSettings;
import java.util.Optional;

/** The check for a store's optional client library. */
public final class ClientLibrary {
    private ClientLibrary() {}

    public static boolean isPresent(String className) {
        try {
            Module library = Class.forName(className, false, ClientLibrary.class.getClassLoader())
                    .getModule();
            // On the module path, this module must also read whatever the library's own classes name.
            Module own = ClientLibrary.class
                    .getModule()
                    .addReads(library)
                    .addReads(ClientLibrary.class.getClassLoader().getUnnamedModule());
            Optional.ofNullable(library.getLayer())
                    .ifPresent(layer -> layer.modules().forEach(own::addReads));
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
