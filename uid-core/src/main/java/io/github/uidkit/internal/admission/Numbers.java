package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.sql.SqlIds;
import io.github.uidkit.store.BatchStore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;

/**
 * What admission must know of one generator's numbers, for one look. A dated serial's are those of one period. Only {@link #form}
 * may be called on another thread than the store's.
 */
public interface Numbers {
    /** A witness that is asked through the store, or that the settings give. The advice is said in a refusal. */
    record Witness(String name, Answer answer, String advice) {}

    /**
     * Where the name would have kept its numbers in the application's own database.
     *
     * @param isPrefix whether the tag begins the tags of many rows, one for each key
     * @param skipTag the row whose value is added to those; or empty
     */
    record EarlierRows(String table, String tag, boolean isPrefix, String skipTag) {}

    Form form();

    /** The largest number that it may give. */
    long largest();

    /** The counters from which the next numbers of some keys are worked out. */
    List<BatchStore.Counter> rows(Set<String> keys);

    /** The next number of a key, given the values of those counters. */
    long next(String key, Function<BatchStore.Counter, OptionalLong> rows);

    /** Whether a value at or above the next is one that it could give, and that none of its own processes has given. */
    default boolean mayMeet(long value) {
        return true;
    }

    /** The witnesses besides the columns and an earlier store. */
    default List<Witness> otherWitnesses(boolean nameIsNew) {
        return List.of();
    }

    /** The numbers of a {@code counter}, a {@code segment} or a {@code serial}. */
    interface Counted extends Numbers {
        boolean isSerial();

        default boolean isScrambled() {
            return false;
        }

        /** Empty if the name cannot have had one store before. */
        Optional<EarlierRows> earlierRows();

        /** Raises the next numbers of some keys, unless they are that high already. The task has a fence. */
        void stepTo(Map<String, Long> nexts);

        /** Has it leave out some numbers of a key when it gets to them. */
        void leaveOut(String key, List<Long> numbers);
    }

    /** The IDs of a time-based generator. */
    interface Timed extends Numbers {
        /** Whether the layout would still last for decades if it ended just below an ID. */
        boolean lastsBelow(long id);

        /** The SQL that makes such IDs. It throws {@link IllegalArgumentException}, with the reason, if that would not be safe. */
        SqlIds sqlIds();
    }
}
