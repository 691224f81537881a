package io.github.uidkit.internal.engine;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.admission.Refusal;
import io.github.uidkit.internal.issue.AbstractGenerator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gathers the refusals of generators that start together, so that one message mends them all. */
final class JointRefusal {
    private final List<Refusal> refusals = new ArrayList<>();

    /** Waits for one generator's start. A failure of another kind is thrown at once, unless there is a refusal to add it to. */
    void await(AbstractGenerator generator, Runnable start) {
        try {
            start.run();
        } catch (UidException failure) {
            Optional<Refusal> refusal = failure instanceof UidSettingsException
                    ? generator.tasks().stream()
                            .flatMap(task -> task.refusal().stream())
                            .findFirst()
                    : Optional.empty();
            if (refusal.isEmpty() && refusals.isEmpty()) {
                throw failure;
            }
            refusals.add(refusal.orElse(
                    new Refusal(List.of(String.valueOf(failure.getMessage())), List.of(), List.of(), List.of())));
        }
    }

    void throwIfAny() {
        if (!refusals.isEmpty()) {
            throw Refusal.of(refusals).exception();
        }
    }
}
