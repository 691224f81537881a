package io.github.uidkit.cli.move;

import io.github.uidkit.error.UidException;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.store.BatchStore;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;

/** A run of the command on a thread of its own, which makes one call to a store each time that it is told to, and else stands still. */
final class SteppedCommand {
    private final Semaphore go = new Semaphore(0);
    private final Semaphore stands = new Semaphore(0);
    private final CompletableFuture<String> outcome = new CompletableFuture<>();
    private volatile boolean killed;

    private static final class Killed extends Error {}

    SteppedCommand(BatchStore old, BatchStore next, BiFunction<StoreMove, Side, List<String>> action) {
        StoreMove move =
                new StoreMove(side(old, "old"), new Plan(Map.of(), List.of(), false, false), (doing, items) -> {});
        new Thread(
                        () -> {
                            try {
                                outcome.complete(String.join(" ", action.apply(move, side(next, "new"))));
                            } catch (UidException | Killed e) {
                                outcome.complete(e.toString());
                            } catch (RuntimeException | Error e) {
                                outcome.completeExceptionally(e);
                            }
                            stands.release();
                        },
                        "move")
                .start();
        stands.acquireUninterruptibly();
    }

    private Side side(BatchStore store, String label) {
        Object stepped = Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {BatchStore.class}, (self, method, arguments) -> {
                    stands.release();
                    go.acquireUninterruptibly();
                    if (killed) {
                        throw new Killed();
                    }
                    if (method.getName().equals("inBulk")) {
                        ((Runnable) arguments[0]).run();
                        return null;
                    }
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        return Side.of((BatchStore) stepped, label, new Failures(label));
    }

    /** Returns what the command said, if it has ended. */
    Optional<String> step() {
        go.release();
        stands.acquireUninterruptibly();
        return Optional.ofNullable(outcome.getNow(null));
    }

    void kill() {
        killed = true;
        finish();
    }

    /** Lets it run to its end, and returns what it said. */
    String finish() {
        while (!outcome.isDone()) {
            step();
        }
        return outcome.join();
    }
}
