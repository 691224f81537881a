package io.github.uidkit.hibernate.internal.field;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The gap-free numbers that a rollback has given back, and that some object still holds. A record cannot be emptied, and
 * neither can a copy that the application made, so a field that holds such a number counts as empty.
 *
 * <p>A number is known by its {@code String} instance and not by its text. Copies of an entity share the instance, while
 * the same number issued again is another. Each is forgotten once nothing else refers to it.
 */
final class ReturnedNumbers {
    private static final Set<Instance> RETURNED = ConcurrentHashMap.newKeySet();
    private static final ReferenceQueue<String> COLLECTED = new ReferenceQueue<>();

    private ReturnedNumbers() {}

    static void add(String number) {
        for (Reference<?> gone = COLLECTED.poll(); gone != null; gone = COLLECTED.poll()) {
            RETURNED.remove(gone);
        }
        RETURNED.add(new Instance(number, COLLECTED));
    }

    static boolean contains(@Nullable Object value) {
        return !RETURNED.isEmpty() && value instanceof String number && RETURNED.contains(new Instance(number, null));
    }

    private static final class Instance extends WeakReference<String> {
        private final int hash;

        Instance(String number, @Nullable ReferenceQueue<String> queue) {
            super(number, queue);
            hash = System.identityHashCode(number);
        }

        @Override
        public boolean equals(Object other) {
            String number = get();
            return number != null && other instanceof Instance instance && instance.refersTo(number);
        }

        @Override
        public int hashCode() {
            return hash;
        }
    }
}
