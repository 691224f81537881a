package io.github.uidkit.bench.sql;

import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sets up the tables of the runs. */
final class Tables {
    static final String KINDS = "postgresql,mysql,mariadb,h2";

    private Tables() {}

    /** Creates the table {@code thousand}, whose column {@code n} has 0 to 999. */
    static void createThousand(Address database) {
        database.sql(
                "CREATE TABLE thousand (n INT)",
                IntStream.range(0, 1000)
                        .mapToObj(n -> "(" + n + ")")
                        .collect(Collectors.joining(",", "INSERT INTO thousand VALUES ", "")));
    }

    /** Runs what the command prints for a column. */
    static void setDefault(Kind kind, Address database, String column) {
        database.sql(Programs.run(Programs.java(
                        "io.github.uidkit.cli.Main",
                        "sql",
                        "--dialect",
                        kind.name().toLowerCase(Locale.ROOT),
                        "--default",
                        column))
                .strip()
                .split(";\n\n", -1));
    }
}
