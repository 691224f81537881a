package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.assigner.internal.SpringTransactions;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import io.github.uidkit.hibernate.internal.field.UndoLog;
import io.github.uidkit.internal.serial.SerialStock;
import java.sql.Connection;
import java.util.List;
import java.util.function.Predicate;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * The transaction that Spring has open for MyBatis or Spring Data JDBC.
 *
 * @param saves whether the entity may be being saved on a connection. Spring Data does not say which it uses.
 */
record SpringTransaction(Predicate<Connection> saves) implements SavingTransaction {
    @Override
    public List<String> take(SerialGenerator series, String key, int count, UidProperty property) {
        List<ConnectionHolder> candidates = candidates();
        if (!canBeTold(candidates)) {
            throw property.refuse(
                    candidates.isEmpty()
                            ? MISSING
                            : "is gap-free, and transactions are open on several DataSources, so the one that saves it cannot be told."
                                    + " Save it with only that one open, or set the field from nextIn(connection) in each attempt.");
        }
        return series.nextIn(candidates.get(0).getConnection(), key, count);
    }

    @Override
    public void onRollback(Runnable undo) {
        List<ConnectionHolder> candidates = candidates();
        if (canBeTold(candidates)) {
            ConnectionHolder holder = candidates.get(0);
            (SpringTransactions.isEndedOnItsConnection(holder) ? WatchedConnection.logOf(holder) : Innermost.find().log)
                    .add(undo);
        }
    }

    @Override
    public SerialStock stock() {
        return SpringTransactions.isAnyOpen() && TransactionSynchronizationManager.isSynchronizationActive()
                ? Innermost.find().stock
                : new SerialStock();
    }

    private List<ConnectionHolder> candidates() {
        return SpringTransactions.holders().stream()
                .filter(holder -> saves.test(holder.getConnection()))
                .toList();
    }

    /** The end of a JPA transaction is learnt from Spring, which reports only that of the innermost one. */
    private static boolean canBeTold(List<ConnectionHolder> candidates) {
        return candidates.size() == 1
                && (SpringTransactions.isEndedOnItsConnection(candidates.get(0))
                        || SpringTransactions.holders().size() == 1);
    }

    /**
     * What belongs to Spring's innermost transaction, and is put aside while that is suspended. The log is used only under
     * the JPA manager, which has no savepoints.
     */
    private record Innermost(UndoLog log, SerialStock stock) implements TransactionSynchronization {
        static Innermost find() {
            for (TransactionSynchronization each : TransactionSynchronizationManager.getSynchronizations()) {
                if (each instanceof Innermost known) {
                    return known;
                }
            }
            Innermost added = new Innermost(new UndoLog(), new SerialStock());
            TransactionSynchronizationManager.registerSynchronization(added);
            return added;
        }

        @Override
        public void afterCompletion(int status) {
            log.end(status == STATUS_COMMITTED);
        }
    }
}
