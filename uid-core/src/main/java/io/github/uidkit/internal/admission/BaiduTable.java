package io.github.uidkit.internal.admission;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.GeneratorName;
import java.util.OptionalLong;

/** Refuses a new leased name beside Baidu UidGenerator's table, since a lease could fall on a worker number that Baidu has used. */
public final class BaiduTable {
    private BaiduTable() {}

    /**
     * Throws unless the name's worker numbers are clear of Baidu's.
     *
     * @param highest Baidu's highest worker number; -1 if it has none, and empty if its table is hidden from this user
     * @param lowestOwn the lowest number of {@code worker.range}; empty if that is not set
     */
    public static void requireApart(GeneratorName name, Object store, OptionalLong highest, OptionalLong lowestOwn) {
        String choices = " Choose one: " + name.setting("worker.assigner")
                + "=disposable with Baidu's layout, to share the table; "
                + name.setting("worker.range") + " above any number Baidu will reach, with its layout; or "
                + name.setting("min-id") + " set to the largest existing ID, with a layout from "
                + name.command("plan", "--largest-id N") + ".";
        if (highest.isEmpty() && lowestOwn.isEmpty()) {
            throw new UidSettingsException("This user may not read WORKER_NODE in " + store
                    + ", so UidKit cannot tell whether Baidu UidGenerator has issued IDs that leased workers for "
                    + name + " could repeat. If it never has, set " + name.setting("min-id")
                    + "=0 or grant SELECT on the whole database. Otherwise:" + choices);
        }
        if (highest.orElse(-1) >= lowestOwn.orElse(0)) {
            throw new UidSettingsException("This database's WORKER_NODE has rows, up to worker " + highest.getAsLong()
                    + ", so Baidu UidGenerator has issued IDs here, and leased workers for " + name
                    + " could repeat them." + choices);
        }
    }
}
