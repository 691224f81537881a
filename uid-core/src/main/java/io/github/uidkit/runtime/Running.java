package io.github.uidkit.runtime;

import io.github.uidkit.status.GeneratorStatus;
import java.util.concurrent.CompletableFuture;

/** A started generator of any type, as its owner sees it. */
public interface Running {
    GeneratorStatus status();

    /** Stops issuing at once. The event completes when what was reserved has been given back, or could not be. */
    CompletableFuture<?> stop();
}
