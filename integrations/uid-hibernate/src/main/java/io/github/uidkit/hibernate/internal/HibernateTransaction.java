package io.github.uidkit.hibernate.internal;

import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.assigner.internal.SpringTransactions;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import io.github.uidkit.hibernate.internal.field.UndoLog;
import io.github.uidkit.internal.serial.SerialStock;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.hibernate.SessionEventListener;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.resource.transaction.spi.TransactionObserver;
import org.jspecify.annotations.Nullable;

/** The transaction of a Hibernate session, whether a container began it or the application did. */
record HibernateTransaction(SharedSessionContractImplementor session) implements SavingTransaction {
    private static final boolean HAS_SPRING =
            ClientLibrary.isPresent("org.springframework.jdbc.datasource.ConnectionHolder");

    /** The session itself holds its watcher, whose log can lead back to the session. So the value here is weak too. */
    private static final Map<SharedSessionContractImplementor, WeakReference<Watcher>> WATCHERS =
            Collections.synchronizedMap(new WeakHashMap<>());

    @Override
    public List<String> take(SerialGenerator series, String key, int count, UidProperty property) {
        if (!session.isTransactionInProgress()) {
            throw property.refuse(MISSING);
        }
        if (HAS_SPRING && SpringTransactions.isReadOnly()) {
            // Hibernate would drop the insert in silence, and the transaction would commit the number alone.
            throw property.refuse(
                    "is gap-free, and this transaction is read-only, so its entity would never be inserted. Save it in one that writes.");
        }
        return session.doReturningWork(connection -> series.nextIn(connection, key, count));
    }

    @Override
    public void onRollback(Runnable undo) {
        if (session.isTransactionInProgress()) {
            watcher().log.add(undo);
        }
    }

    @Override
    public SerialStock stock() {
        return session.isTransactionInProgress() ? watcher().stock : new SerialStock();
    }

    private Watcher watcher() {
        return Objects.requireNonNull(WATCHERS.computeIfAbsent(session, key -> new WeakReference<>(Watcher.of(key)))
                .get());
    }

    @Override
    public @Nullable String tenant() {
        return session.getTenantIdentifier();
    }

    /**
     * Hibernate tells nobody when the commit itself fails, as it can under SERIALIZABLE. So whatever is still in the log
     * when the session ends, or begins its next transaction, was not committed.
     */
    @SuppressWarnings("serial") // Hibernate's listeners are serializable in name only.
    private static final class Watcher implements TransactionObserver, SessionEventListener {
        private final UndoLog log = new UndoLog();
        private volatile SerialStock stock = new SerialStock();

        static Watcher of(SharedSessionContractImplementor session) {
            Watcher watcher = new Watcher();
            session.getTransactionCoordinator().addObserver(watcher);
            session.getEventListenerManager().addListener(watcher);
            return watcher;
        }

        @Override
        public void afterBegin() {
            endTransaction(false);
        }

        @Override
        public void beforeCompletion() {}

        @Override
        public void afterCompletion(boolean successful, boolean delayed) {
            endTransaction(successful);
        }

        @Override
        public void end() {
            endTransaction(false);
        }

        private void endTransaction(boolean committed) {
            stock = new SerialStock();
            log.end(committed);
        }
    }
}
