package io.github.uidkit.cli.move;

import io.github.uidkit.internal.stores.Batches;
import io.github.uidkit.internal.stores.Failures;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Fence;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One of a move's two stores.
 *
 * @param label the name that messages give it
 */
record Side(BatchStore store, String label) {
    private static final int LONGEST_RECORDED_LABEL = 200;
    private static final int MOST_REWRITES = 16;

    /** A store's own exceptions name no store and may quote a password, so each is reworded as it is thrown. */
    static Side of(BatchStore store, String label, Failures failures) {
        Object reworded = Proxy.newProxyInstance(
                BatchStore.class.getClassLoader(), new Class<?>[] {BatchStore.class}, (self, method, arguments) -> {
                    try {
                        return method.invoke(store, arguments);
                    } catch (InvocationTargetException e) {
                        Throwable thrown = Objects.requireNonNull(e.getCause());
                        boolean ofStore = thrown instanceof RuntimeException || thrown instanceof LinkageError;
                        throw ofStore && !(thrown instanceof Fence.Broken) ? failures.classify(thrown) : thrown;
                    }
                });
        return new Side((BatchStore) reworded, label);
    }

    /** The label as the other store records it. A semicolon would end a mark. */
    String recordedLabel() {
        return label.substring(0, Math.min(LONGEST_RECORDED_LABEL, label.length()))
                .replace(';', ',');
    }

    /** The records that exist, of those asked for. */
    Map<String, String> read(Collection<String> keys) {
        return Batches.readRecords(store, List.copyOf(keys));
    }

    /** Writes records that are as found, or missing if not found. Returns those that then read otherwise than wanted. */
    Map<String, String> write(Map<String, String> found, Map<String, String> wanted, Fence fence) {
        List<BatchStore.RecordWrite> writes = new ArrayList<>();
        wanted.forEach((key, text) -> {
            if (!text.equals(found.get(key))) {
                writes.add(new BatchStore.RecordWrite(key, found.get(key), text, fence));
            }
        });
        Map<String, String> others = new HashMap<>();
        List<Optional<String>> stand = Batches.ask(store, writes, store::writeRecords);
        for (int i = 0; i < writes.size(); i++) {
            BatchStore.RecordWrite write = writes.get(i);
            stand.get(i).filter(text -> !text.equals(write.text())).ifPresent(text -> others.put(write.key(), text));
        }
        return others;
    }

    /** Changes some records, and again any that a running process writes in between. */
    void rewrite(Map<String, String> found, UnaryOperator<String> change, Fence fence) {
        Map<String, String> left = found;
        for (int attempt = 0; !left.isEmpty(); attempt++) {
            if (attempt == MOST_REWRITES) {
                throw new Fence.Broken();
            }
            Map<String, String> wanted = new HashMap<>(left);
            wanted.replaceAll((key, text) -> change.apply(text));
            left = write(left, wanted, fence);
        }
    }

    /** Replaces one record, or throws if another process wrote it first. */
    void replace(String key, Optional<String> expected, String text, Fence fence) {
        if (!store.writeRecords(List.of(new BatchStore.RecordWrite(key, expected.orElse(null), text, fence)))
                .contains(Optional.of(text))) {
            throw new Fence.Broken();
        }
    }

    /** Gives a step all that a listing has, a page at a time, however long the store's own pages are. */
    static void eachPage(Function<Optional<String>, BatchStore.Page> listing, Consumer<List<String>> step) {
        Optional<String> from = Optional.empty();
        do {
            BatchStore.Page page = listing.apply(from);
            List<String> items = page.items();
            for (int at = 0; at < items.size(); at += BatchStore.Page.SIZE) {
                step.accept(items.subList(at, Math.min(items.size(), at + BatchStore.Page.SIZE)));
            }
            from = page.next();
        } while (from.isPresent());
    }

    @Override
    public String toString() {
        return label;
    }
}
