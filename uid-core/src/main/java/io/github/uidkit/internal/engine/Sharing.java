package io.github.uidkit.internal.engine;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.settings.GeneratorSettings;
import io.github.uidkit.internal.stores.Providers;
import io.github.uidkit.internal.timed.TimedSettings;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits.Reach;
import io.github.uidkit.worker.Assigner;
import java.util.function.Function;

/** Decides, from how far their stores reach, whether copies of a process on several hosts would keep their IDs apart. */
public final class Sharing {
    private Sharing() {}

    /** Refuses a generator that the processes of a cluster could not share. This does no I/O. */
    public static void requireForCluster(GeneratorSettings each) {
        require(each, Providers::reach, "the processes of a cluster");
    }

    /** A snapshot copies the process's memory, and perhaps its disk, so each restored copy would have such a store to itself. */
    static void requireForCheckpoint(GeneratorSettings each, OpenStores stores) {
        require(each, stores::reach, "the copies that are restored from a checkpoint");
    }

    private static void require(GeneratorSettings each, Function<StoreSettings, Reach> reach, String copies) {
        TimedSettings timed = each.timed();
        if (timed != null && timed.custom() == null && timed.assigner() == Assigner.FIXED) {
            throw new UidSettingsException(each.name().setting("worker.assigner") + "=fixed would give all " + copies
                    + " the same worker. Remove it, and set uid.store.url.");
        }
        for (StoreSettings store : each.stores().values()) {
            if (each.needsStore() && reach.apply(store) != Reach.NETWORK) {
                throw new UidSettingsException("The store " + store + " is not shared by " + copies
                        + ", so each would give the same IDs. Set uid.store.url to a server.");
            }
        }
    }
}
