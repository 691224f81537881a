package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.StoreTraits.Assurance;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.support.SQLErrorCodeSQLExceptionTranslator;
import org.springframework.jdbc.support.SQLErrorCodes;
import org.springframework.jdbc.support.SQLExceptionTranslator;

/**
 * All that the {@link PlainStore} knows of a database product: its schema script, and a query for its incarnation. To add a
 * product, add a constant here, and its script.
 */
enum PlainProduct {
    /** It syncs each commit. */
    DERBY("Apache Derby", "standard", ""),

    /** It acknowledges a commit up to half a second before it writes it, unless the database is set not to. */
    HSQLDB("HSQL Database Engine", "standard", "") {
        @Override
        void makeDurable(JdbcTemplate jdbc) {
            if (jdbc.queryForList(
                            "SELECT property_value FROM information_schema.system_properties WHERE property_name = 'hsqldb.write_delay'",
                            String.class)
                    .contains("true")) {
                jdbc.execute("SET FILES WRITE DELAY FALSE");
            }
        }

        @Override
        Assurance durability(PlainDatabase database) {
            return database.gives("VALUES (CAST(IS_READONLY_DATABASE_FILES() AS VARCHAR(5)))", "TRUE")
                            || database.gives(
                                    "SELECT property_value FROM information_schema.system_properties WHERE property_name = 'hsqldb.log_data'",
                                    "false")
                    ? Assurance.unsafe(
                            "With log_data=false or files_readonly=true, it does not write commits to its files, so IDs would repeat.",
                            "Run SET FILES LOG TRUE, and take those options out of its URL.")
                    : super.durability(database);
        }
    },

    /** Each connection chooses whether its commits wait for the disk, and applications often choose not to. */
    SQLITE("SQLite", "sqlite", "") {
        @Override
        <T> T committing(JdbcTemplate jdbc, Supplier<T> transaction) {
            Integer usual = jdbc.queryForObject("PRAGMA synchronous", Integer.class);
            jdbc.execute("PRAGMA synchronous = EXTRA");
            try {
                return transaction.get();
            } finally {
                jdbc.execute("PRAGMA synchronous = " + usual);
            }
        }

        /**
         * SQLite has no queue for its one lock. A waiter looks again ever more rarely, down to ten times a second, so a busy process
         * can keep it out for seconds. Failing soon, and being run again, keeps it looking. The commit has the usual patience.
         */
        @Override
        <T> T waitingAtMost(int seconds, JdbcTemplate jdbc, Function<JdbcTemplate, T> statements) {
            Integer usual = jdbc.queryForObject("PRAGMA busy_timeout", Integer.class);
            jdbc.execute("PRAGMA busy_timeout = 3");
            try {
                return statements.apply(jdbc);
            } finally {
                jdbc.execute("PRAGMA busy_timeout = " + usual);
            }
        }

        /** Its LIKE ignores case, and so can use no index. */
        @Override
        Sql startsWith(String column, String prefix) {
            return Sql.of(column + " GLOB ?", prefix + "*");
        }

        /** Its driver gives result codes, and no SQL states. */
        @Override
        SQLExceptionTranslator translator(String productName) {
            SQLErrorCodes codes = new SQLErrorCodes();
            codes.setBadSqlGrammarCodes("1");
            codes.setCannotAcquireLockCodes("5", "6");
            codes.setPermissionDeniedCodes("3", "8");
            codes.setDataIntegrityViolationCodes("19", "26");
            return new SQLErrorCodeSQLExceptionTranslator(codes);
        }
    },

    /** A standby has another unique name, and an import makes the table anew, also behind a synonym. The query needs no grant. */
    ORACLE(
            "Oracle",
            "oracle",
            "SELECT SYS_CONTEXT('USERENV', 'DB_UNIQUE_NAME') || '/' || SYS_CONTEXT('USERENV', 'CON_NAME') || '/' || COALESCE(MAX(object_id),"
                    + " (SELECT MAX(o.object_id) FROM all_synonyms s JOIN all_objects o ON o.owner = s.table_owner AND o.object_name = s.table_name"
                    + " WHERE s.owner IN (SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA'), 'PUBLIC') AND s.synonym_name = 'UID_COUNTER' AND o.object_type = 'TABLE'))"
                    + " FROM all_objects WHERE owner = SYS_CONTEXT('USERENV', 'CURRENT_SCHEMA') AND object_name = 'UID_COUNTER' AND object_type = 'TABLE'") {
        /** A session may compare or sort text by the rules of a language. Two keys could then be equal, and a listing could miss some. */
        @Override
        <T> T comparingBytes(JdbcTemplate jdbc, Supplier<T> work) {
            List<Map.Entry<String, String>> usual = jdbc.query(
                    "SELECT parameter, value FROM nls_session_parameters WHERE parameter IN ('NLS_COMP', 'NLS_SORT') AND value <> 'BINARY'",
                    (row, i) -> Map.entry(PlainDatabase.text(row, 1), PlainDatabase.text(row, 2)));
            try {
                usual.forEach(each -> jdbc.execute("ALTER SESSION SET " + each.getKey() + " = BINARY"));
                return work.get();
            } finally {
                usual.forEach(each -> jdbc.execute("ALTER SESSION SET " + each.getKey() + " = " + each.getValue()));
            }
        }

        /** The database's COMMIT_WRITE or COMMIT_WAIT may tell a plain commit not to wait for the disk. */
        @Override
        void commitDurably(JdbcTemplate jdbc) {
            jdbc.execute("COMMIT WRITE IMMEDIATE WAIT");
        }

        /** Row locks would miss a row that has been inserted and not yet committed. */
        @Override
        String lockAgainstWriters(String table, String column) {
            return "LOCK TABLE " + table + " IN SHARE MODE";
        }
    },

    /** Another replica has another name, and a restore begins another recovery fork. Azure SQL Database lacks the view. */
    SQL_SERVER(
            "Microsoft SQL Server",
            "sqlserver",
            "SELECT CONCAT(CONVERT(NVARCHAR(128), SERVERPROPERTY('ServerName')), '/', CONVERT(CHAR(36), recovery_fork_guid), '/', OBJECT_ID('uid_counter'))"
                    + " FROM sys.database_recovery_status WHERE database_id = DB_ID()") {
        @Override
        Assurance durability(PlainDatabase database) {
            return database.gives(
                            "SELECT delayed_durability_desc FROM sys.databases WHERE database_id = DB_ID()", "FORCED")
                    ? Assurance.unsafe(
                            "Its DELAYED_DURABILITY is FORCED, so even a planned restart can lose commits, and IDs would repeat.",
                            "Run ALTER DATABASE CURRENT SET DELAYED_DURABILITY = ALLOWED.")
                    : super.durability(database);
        }

        @Override
        String remedyForNoIncarnation() {
            return "Except on Azure SQL Database, grant this user VIEW ANY DATABASE, so that it can read sys.database_recovery_status.";
        }
    },

    /** H2 in a mode that rejects the statements of {@link H2Dialect}. It runs the script of the product that it imitates. */
    H2_AS_ORACLE("H2 Oracle", "oracle", ""),

    H2_AS_SQL_SERVER("H2 MSSQLServer", "sqlserver", "") {
        /** H2 has no collation for a column, and tells case apart without one. */
        @Override
        String adapt(String statement) {
            return statement.replaceAll(" COLLATE \\w+", "");
        }
    },

    /** Any other product. Nothing is known of its failovers. */
    UNKNOWN("", "standard", "");

    private final String productName;
    private final String scripts;

    /** Gives one text, which changes whenever the database may have lost commits. Empty if there is no such query. */
    final String incarnationQuery;

    PlainProduct(String productName, String scripts, String incarnationQuery) {
        this.productName = productName;
        this.scripts = scripts;
        this.incarnationQuery = incarnationQuery;
    }

    static PlainProduct of(Connection connection) throws SQLException {
        String product = connection.getMetaData().getDatabaseProductName();
        String name = product.equals("H2") ? "H2 " + H2Dialect.mode(connection) : product;
        return Stream.of(values())
                .filter(each -> each.productName.equals(name))
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** Whether it is a library with a file, rather than a server that can fail over. */
    boolean isEmbedded() {
        return this != UNKNOWN && incarnationQuery.isEmpty();
    }

    boolean isH2() {
        return this == H2_AS_ORACLE || this == H2_AS_SQL_SERVER;
    }

    /** Where a shipped script is on the class path. */
    String script(String name) {
        return "io/github/uidkit/schema/" + scripts + "/" + name;
    }

    /** Edits a statement of the script before it is run. */
    String adapt(String statement) {
        return statement;
    }

    /** Changes any setting of the whole database under which a commit could be lost. */
    void makeDurable(JdbcTemplate jdbc) {}

    /** Runs a transaction that writes, with any setting of the connection that its commit needs. */
    <T> T committing(JdbcTemplate jdbc, Supplier<T> transaction) {
        return transaction.get();
    }

    /** Runs a transaction's statements, so that none waits for a lock for longer than the time given. */
    <T> T waitingAtMost(int seconds, JdbcTemplate jdbc, Function<JdbcTemplate, T> statements) {
        // H2 would keep the limit for the whole connection, which may be the application's. It limits lock waits
        // itself.
        if (!isH2()) {
            jdbc.setQueryTimeout(seconds);
        }
        return statements.apply(jdbc);
    }

    /** Spring has a table of error codes for most products, and goes by SQL state for the rest. */
    SQLExceptionTranslator translator(String productName) {
        return new SQLErrorCodeSQLExceptionTranslator(productName);
    }

    /** Runs transactions in a session that compares and sorts text in the same way, and tells every two texts apart. */
    <T> T comparingBytes(JdbcTemplate jdbc, Supplier<T> work) {
        return work.get();
    }

    /** Ends a transaction that has written, if the driver's own commit might not wait for the disk. */
    void commitDurably(JdbcTemplate jdbc) {}

    Assurance durability(PlainDatabase database) {
        return Assurance.sound(
                this == UNKNOWN
                        ? "UidKit does not know this product, and takes its commits to be durable."
                        : "Each of UidKit's commits waits for the disk.");
    }

    /** What would let {@link #incarnationQuery} answer, as a sentence; or empty. */
    String remedyForNoIncarnation() {
        return "";
    }

    /** The condition that a column starts with a prefix, which has no wildcard in it. */
    Sql startsWith(String column, String prefix) {
        return Sql.of(column + " LIKE ?", prefix + "%");
    }

    /** A statement that waits for every transaction that has written to a table. */
    String lockAgainstWriters(String table, String column) {
        return "UPDATE " + table + " SET " + column + " = " + column;
    }
}
