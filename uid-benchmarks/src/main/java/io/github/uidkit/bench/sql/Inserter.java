package io.github.uidkit.bench.sql;

import io.github.uidkit.Uids;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.servers.Address;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One connection that adds a thousand rows at a time, and connects again after a failure. As a program, it is an application. */
public final class Inserter {
    static final int ROWS = 1000;

    enum Outcome {
        DONE,
        FAILED,
        DUPLICATE
    }

    private final Address database;
    private @Nullable Connection connection;

    Inserter(Address database) {
        this.database = database;
    }

    Outcome insert(Supplier<String> sql) {
        try {
            if (connection == null) {
                connection = database.connect();
            }
            try (var statement = connection.createStatement()) {
                statement.execute(sql.get());
            }
            return Outcome.DONE;
        } catch (UidUnavailableException e) {
            return Outcome.FAILED;
        } catch (SQLException e) {
            close();
            return String.valueOf(e.getSQLState()).matches("23505|23000") ? Outcome.DUPLICATE : Outcome.FAILED;
        }
    }

    void close() {
        Connection open = connection;
        connection = null;
        try {
            if (open != null) {
                open.close();
            }
        } catch (SQLException serverHasGone) {
            // There is nothing left to free.
        }
    }

    /** Takes the database's URL, user and password. For each line of input, it inserts rows with its own IDs and prints the outcome. */
    public static void main(String[] arguments) throws IOException {
        Address database = new Address(arguments[0], arguments[1], arguments[2]);
        Inserter inserter = new Inserter(database);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Uids uids = Uids.from(database.settings("timeout=60s"))) {
            while (input.readLine() != null) {
                System.out.println(inserter.insert(() -> {
                    StringJoiner sql = new StringJoiner(",", "INSERT INTO filled (id, in_sql, made) VALUES ", "");
                    for (int i = 0; i < ROWS; i++) {
                        sql.add("(" + uids.generator().getUID() + ",0," + System.currentTimeMillis() + ")");
                    }
                    return sql.toString();
                }));
            }
        }
    }
}
