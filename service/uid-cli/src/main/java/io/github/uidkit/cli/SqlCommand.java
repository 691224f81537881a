package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.internal.admission.ColumnName;
import io.github.uidkit.internal.sql.SqlDialect;
import io.github.uidkit.internal.sql.SqlIds;
import io.github.uidkit.internal.sql.SqlText;
import io.github.uidkit.internal.sql.SqlWorkers;
import io.github.uidkit.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        description =
                "Prints SQL that reads an ID's time, or that makes IDs as a column's default, for a DBA or a migration. It needs no store.")
final class SqlCommand extends UidCommand {
    enum Dialect {
        POSTGRESQL,
        MYSQL,
        MARIADB,
        H2
    }

    @Option(
            names = "--dialect",
            required = true,
            paramLabel = "DATABASE",
            description = "postgresql, h2, or mysql, which also serves MariaDB.")
    private Dialect dialect = Dialect.POSTGRESQL;

    @Option(
            names = "--default",
            paramLabel = "TABLE.COLUMN",
            description =
                    "Prints what makes IDs this column's default, in place of the functions for times. May be repeated.")
    private List<String> defaults = new ArrayList<>();

    @Option(
            names = "--workers",
            paramLabel = "LOW-HIGH",
            description =
                    "The worker numbers of this database (default: the top sixteenth). Each database whose IDs will meet needs its own.")
    private @Nullable String workers;

    SqlCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    int run(Uids uids) {
        Layout layout = uids.layout(name);
        terminal.print(defaults.isEmpty() ? functions(layout) : defaults(layout));
        return 0;
    }

    private String functions(Layout layout) {
        if (dialect == Dialect.H2 || (dialect != Dialect.POSTGRESQL && workers != null)) {
            throw new IllegalArgumentException(
                    "This database makes IDs only as a column's default. Name the column with --default TABLE.COLUMN.");
        }
        SqlFunctions functions =
                new SqlFunctions(layout, SqlText.prefix(settings().name()));
        if (dialect != Dialect.POSTGRESQL) {
            return functions.mysql();
        }
        try {
            return functions.postgresql() + "\n\n" + script(ids(layout), List.of());
        } catch (IllegalArgumentException unsafe) {
            if (workers != null) {
                throw unsafe;
            }
            terminal.note(functions.prefix() + "_next() is left out. " + unsafe.getMessage());
            return functions.postgresql();
        }
    }

    private String defaults(Layout layout) {
        SqlIds ids = ids(layout);
        List<String> statements = new ArrayList<>();
        for (ColumnName name : columns()) {
            List<String> parts = name.parts().stream().map(this::quoted).toList();
            String table = String.join(".", parts.subList(0, parts.size() - 1));
            String column = parts.get(parts.size() - 1);
            statements.addAll(ids.replaceDefault(sqlDialect(), table, column));
        }
        return script(ids, statements);
    }

    private List<ColumnName> columns() {
        List<ColumnName> columns = new ArrayList<>();
        for (String text : defaults) {
            try {
                columns.addAll(ColumnName.parseAll(text));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("--default " + text + " " + e.getMessage(), e);
            }
        }
        return columns;
    }

    /** A name stays as it was written, since only the database knows to which case it folds one. */
    private String quoted(String part) {
        return sqlDialect() == SqlDialect.MYSQL ? '`' + part.replace("\"", "") + '`' : part;
    }

    private SqlDialect sqlDialect() {
        return dialect == Dialect.MARIADB ? SqlDialect.MYSQL : SqlDialect.valueOf(dialect.name());
    }

    private SqlIds ids(Layout layout) {
        SqlWorkers chosen;
        try {
            chosen = workers == null
                    ? null
                    : SqlWorkers.parse(workers, layout.bits().maxWorker());
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("--workers " + workers + " " + e.getMessage(), e);
        }
        return Objects.requireNonNull(settings().timed()).sqlIds(settings().name(), chosen);
    }

    private String script(SqlIds ids, List<String> last) {
        List<String> statements = ids.prepare(sqlDialect(), !last.isEmpty() || workers != null, last);
        return "-- Makes IDs of the layout " + ids.layout() + ", with the worker numbers " + ids.workers() + ".\n"
                + "-- No process may have those, nor another database whose IDs will meet these.\n"
                + "-- UidKit before 0.5.0 leases any number unless worker.range is set, so upgrade every process first.\n\n"
                + statements.stream().collect(Collectors.joining(";\n\n", "", ";"));
    }
}
