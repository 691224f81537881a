package io.github.uidkit.lifecycle;

import io.github.uidkit.status.GeneratorStatus;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A generator of any type, as its owner sees it. Making one does no I/O, and no method blocks. */
public interface Running {
    /** Reserves what the first call needs. It tries until it is stopped, unless it meets a fault that needs a person. */
    CompletableFuture<?> start();

    GeneratorStatus status();

    /** The next values as text. The key is for a serial that has one, and otherwise empty. */
    CompletableFuture<List<String>> nextTexts(int count, String key);

    /**
     * Runs recovery by hand, in place of a start, and says what that did.
     *
     * @param largestId the largest ID in use, or -1 if that is not known
     */
    CompletableFuture<String> recover(long largestId);

    /** Stops at once, started or not. The event completes when what was reserved has been given back, or could not be. */
    CompletableFuture<?> stop();
}
