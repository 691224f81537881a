package io.github.uidkit.internal.admission;

import io.github.uidkit.internal.runtime.GeneratorName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * The witness for a name that is new to its store, although the application's own database has been its store. That is what setting
 * {@code store.url} on an application in use looks like.
 */
final class EarlierStore {
    static final String NAME = "the application's own database, which was its store before,";

    private EarlierStore() {}

    /** Processes may still be serving from there, so the number that they would give next counts as in use. */
    static Answer ask(Connection connection, GeneratorName name, Numbers.EarlierRows rows, int seconds)
            throws SQLException {
        Queries queries = new Queries(connection);
        queries.seconds = seconds;
        try {
            if (number(queries, "SELECT COUNT(*) FROM uid_record WHERE record_key = ?", name.scope()) == 0) {
                return Answer.NOTHING;
            }
            String highest = "SELECT MAX(max_id) FROM " + rows.table() + " WHERE biz_tag ";
            long next = rows.isPrefix()
                    ? number(queries, highest + "LIKE ? ESCAPE '!'", Form.escaped(rows.tag()) + "%")
                    : number(queries, highest + "= ?", rows.tag());
            return Answer.upTo(Math.max(1, next)
                    + (rows.skipTag().isEmpty() ? 0 : number(queries, highest + "= ?", rows.skipTag())));
        } catch (SQLException e) {
            return Queries.isAbsence(e)
                    ? Answer.NOTHING
                    : new Answer.Unknown("could not be read (" + Queries.reason(e) + ")", false);
        }
    }

    private static long number(Queries queries, String sql, String parameter) throws SQLException {
        long[] number = {0};
        queries.each(sql, List.of(parameter), row -> number[0] = row.getLong(1));
        return number[0];
    }
}
