package io.github.uidkit.internal.serial;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.recovery.Loss;
import io.github.uidkit.internal.recovery.Recoverer;
import io.github.uidkit.internal.runtime.Context;
import io.github.uidkit.internal.runtime.GeneratorName;
import io.github.uidkit.store.Fence;
import java.util.List;

/** A gap-free series' recovery. A failover loses a number only together with its document, so there is nothing to step over. */
record SkipNothing(Context context) implements Recoverer {
    @Override
    public boolean isCounter() {
        return true;
    }

    @Override
    public Loss.Plan plan(Loss loss) {
        if (loss.largestId() >= 0) {
            throw new UidSettingsException(
                    "Generator " + context.name() + " is gap-free, so a recovery skips nothing. To move it, run "
                            + context.name().command("advance", "--to N") + ".");
        }
        return loss.plan("");
    }

    @Override
    public String repair(String plan, Fence fence) {
        return "it is gap-free, so it goes on from its last surviving document";
    }

    @Override
    public void requireReadable(List<String> entries, String plan) {}

    @Override
    public String remedyForLostRecords(GeneratorName name) {
        return "run " + name.command("advance", "--to N")
                + " with the next number of each series, and with --key for each key.";
    }
}
