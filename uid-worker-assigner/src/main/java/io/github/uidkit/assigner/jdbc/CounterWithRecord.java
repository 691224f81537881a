package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.BatchStore;
import java.util.List;

/**
 * Inserts a row into UidKit's own counter table and writes a record, both or neither, under the record's fence.
 *
 * @param values the row's tag, value and step
 */
record CounterWithRecord(Database database, Sql values, BatchStore.RecordWrite record) {
    private static final String INTO_COUNTERS = " INTO uid_counter (biz_tag, max_id, step) ";

    /**
     * For PostgreSQL. It gives a row if it has written. A record that is to be replaced is locked before the counter is inserted.
     * One that a rival has just inserted fails the whole statement.
     */
    Sql asOneStatement() {
        String expected = record.expected();
        String find = "EXISTS (SELECT 1 FROM uid_record WHERE record_key = ?";
        return Sql.of("WITH made AS (INSERT" + INTO_COUNTERS + "SELECT ")
                .then(values)
                .then(" WHERE ")
                .then(database.server.holds(record.fence()))
                .then(
                        expected == null
                                ? Sql.of(" AND NOT " + find + ")", record.key())
                                : Sql.of(" AND " + find + " AND content = ? FOR UPDATE)", record.key(), expected))
                .then(" ON CONFLICT DO NOTHING RETURNING 1) ")
                .then(
                        expected == null
                                ? "INSERT INTO uid_record (content, record_key) SELECT ?, ? FROM made RETURNING 1"
                                : "UPDATE uid_record SET content = ? FROM made WHERE record_key = ? RETURNING 1",
                        record.text(),
                        record.key());
    }

    /** For MySQL and MariaDB. If the record is not as expected, the counter is rolled back. */
    boolean writeInOneTransaction() {
        String expected = record.expected();
        Sql write = expected == null
                ? Sql.of(
                        "INSERT IGNORE INTO uid_record (content, record_key) VALUES (?, ?)",
                        record.text(),
                        record.key())
                : Sql.of(
                        "UPDATE uid_record SET content = ? WHERE record_key = ? AND content = ?",
                        record.text(),
                        record.key(),
                        expected);
        return database.write(database.server.fenced(List.of(record.fence()), session -> {
            if (!session.changesARow(Sql.of("INSERT IGNORE" + INTO_COUNTERS + "VALUES (")
                    .then(values)
                    .then(")"))) {
                return false;
            }
            if (!session.changesARow(write)) {
                session.rollBack();
                return false;
            }
            return true;
        }));
    }
}
