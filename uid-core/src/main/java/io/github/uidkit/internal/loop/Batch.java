package io.github.uidkit.internal.loop;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidFatalException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Things that go through a round's steps together: tasks, or their leases and rows. Each step is one call to the store
 * for all of them, so a thousand generators cost the round trips of one.
 *
 * <p>A failure that is one task's own takes that task out of the round, with all its things, and the rest go on. An
 * outage is thrown, and ends the round.
 */
public final class Batch<T> {
    private final BatchStore store;
    private final List<Item<T>> items;

    private record Item<T>(Task task, T value) {}

    private Batch(BatchStore store, List<Item<T>> items) {
        this.store = store;
        this.items = items;
    }

    static Batch<Task> of(BatchStore store, List<Task> tasks) {
        return new Batch<>(
                store, tasks.stream().map(task -> new Item<>(task, task)).toList());
    }

    public BatchStore store() {
        return store;
    }

    /** The things whose tasks are still in the round. */
    public List<T> values() {
        return items.stream().filter(item -> item.task.inRound).map(Item::value).toList();
    }

    public boolean isEmpty() {
        return values().isEmpty();
    }

    public void each(Consumer<? super T> step) {
        for (Item<T> item : items) {
            run(item, () -> step.accept(item.value));
        }
    }

    /** Takes out of the round the task of each thing for which there is a reason, with that reason as its failure. */
    void refuse(Function<? super T, Optional<? extends UidException>> reason) {
        for (Item<T> item : items) {
            run(item, () -> reason.apply(item.value).ifPresent(item.task::leave));
        }
    }

    /** The things that pass a test. The test is made now, and is not repeated later. */
    public Batch<T> where(Predicate<? super T> test) {
        return flatMap(value -> test.test(value) ? List.of(value) : List.of());
    }

    /** A batch of each thing's parts, such as a task's leases. A part leaves the round when its task does. */
    public <P> Batch<P> flatMap(Function<? super T, ? extends Collection<P>> parts) {
        List<Item<P>> found = new ArrayList<>();
        for (Item<T> item : items) {
            run(item, () -> parts.apply(item.value).forEach(part -> found.add(new Item<>(item.task, part))));
        }
        return new Batch<>(store, found);
    }

    /** Makes a request for each, sends them together, and gives each its answer. */
    public <Q, A> void ask(
            Function<T, Q> request, BiFunction<BatchStore, List<Q>, List<A>> call, BiConsumer<T, A> answer) {
        Batches.each(store, items, part -> send(part, request, call, answer));
    }

    /** Like {@link #ask}, for a store call that returns nothing. */
    public <Q> void tell(Function<T, Q> request, BiConsumer<BatchStore, List<Q>> call) {
        ask(
                request,
                (same, requests) -> {
                    call.accept(same, requests);
                    return requests;
                },
                (value, nothing) -> {});
    }

    private <Q, A> void send(
            List<Item<T>> part,
            Function<T, Q> request,
            BiFunction<BatchStore, List<Q>, List<A>> call,
            BiConsumer<T, A> answer) {
        List<Item<T>> asking = part.stream().filter(item -> item.task.inRound).toList();
        if (asking.isEmpty()) {
            return;
        }
        List<A> answers;
        try {
            answers = call.apply(
                    store,
                    asking.stream().map(item -> request.apply(item.value)).toList());
        } catch (Fence.Broken | UidSettingsException refusal) {
            if (refusal instanceof Fence.Broken || asking.size() == 1) {
                asking.forEach(item -> item.task.leave(refusal));
            } else {
                // The failure may be the whole store's, as with a wrong login, and then this harmless call throws
                // too. If it succeeds, the cause is one bad row, which must fail only its own task.
                store.clockMillis();
                asking.forEach(item -> send(List.of(item), request, call, answer));
            }
            return;
        }
        for (int i = 0; i < asking.size(); i++) {
            Item<T> item = asking.get(i);
            A own = answers.get(i);
            run(item, () -> answer.accept(item.value, own));
        }
    }

    private static void run(Item<?> item, Runnable step) {
        try {
            if (item.task.inRound) {
                step.run();
            }
        } catch (UidSettingsException | UidFatalException | Fence.Broken own) {
            item.task.leave(own);
        }
    }
}
