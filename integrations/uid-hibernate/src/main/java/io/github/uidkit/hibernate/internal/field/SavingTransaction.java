package io.github.uidkit.hibernate.internal.field;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.internal.serial.SerialStock;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The transaction in which an entity is being saved. A gap-free number lives and dies with it. */
public interface SavingTransaction {
    /** For a library that does not save through JDBC. */
    SavingTransaction NONE = new SavingTransaction() {
        @Override
        public List<String> take(SerialGenerator series, String key, int count, UidProperty property) {
            throw property.refuse(NOT_JDBC);
        }

        @Override
        public void onRollback(Runnable undo) {}
    };

    String NOT_JDBC =
            "names a gap-free series, whose number needs the JDBC transaction that saves it, and MongoDB and R2DBC have none. Name a serial that is not gap-free.";

    String MISSING =
            "is gap-free, so it must be saved in a transaction, and this call has none. Begin one, or put @Transactional on the method that saves it.";

    /** Takes numbers on this transaction's connection. Refuses if there is no transaction, or it cannot be told. */
    List<String> take(SerialGenerator series, String key, int count, UidProperty property);

    /** Its numbers of the serials that are not gap-free. Outside a transaction each call gives a new stock, which takes none ahead. */
    default SerialStock stock() {
        return new SerialStock();
    }

    /** Runs an action if what has been done so far is rolled back. With no transaction it does nothing. */
    void onRollback(Runnable undo);

    /** The tenant for which it saves, if its library knows one. */
    default @Nullable String tenant() {
        return null;
    }
}
