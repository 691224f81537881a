package io.github.uidkit.servers;

import java.util.ArrayList;
import java.util.List;

/** MariaDB; or MySQL, whose mysqld is named by {@code UID_MYSQLD} because the two share their programs' names. */
public final class MySql extends Server {
    /** Whom the server runs as, if root starts it. */
    String userUnderRoot = "root";

    /** The environment variable that names MySQL's program. */
    String variable = "UID_MYSQLD";

    private final boolean maria;
    private final String host;

    private final List<String> options;

    /** The options are the server's own. */
    public MySql(boolean maria, String... options) {
        this(maria, "127.0.0.1", Programs.freePort(), List.of(options));
    }

    private MySql(boolean maria, String host, int port, List<String> options) {
        super(port);
        this.maria = maria;
        this.host = host;
        this.options = options;
    }

    /** Another server that reports this one's host name and port, as a clone in a container does. It listens on 127.0.0.2. */
    public MySql twin() {
        return new MySql(maria, "127.0.0.2", port, options);
    }

    @Override
    void initialise() {
        Programs.run(
                maria
                        ? withOptions(
                                Programs.find("mariadb-install-db").toString(),
                                "--auth-root-authentication-method=normal",
                                "--skip-test-db")
                        : withOptions(server(), "--initialize-insecure"));
    }

    @Override
    List<String> command() {
        List<String> command = withOptions(
                server(),
                "--bind-address=" + host,
                "--port=" + port,
                "--socket=" + directory.resolve("socket"),
                maria ? "--skip-ssl" : "--mysqlx=OFF");
        command.addAll(options);
        return command;
    }

    private String server() {
        return maria ? Programs.find("mariadbd", "/usr/sbin").toString() : Programs.named(variable, "MySQL's mysqld");
    }

    private List<String> withOptions(String program, String... more) {
        List<String> command = new ArrayList<>(
                List.of(program, "--no-defaults", "--datadir=" + directory.resolve("data"), "--tmpdir=" + directory));
        command.addAll(List.of(more));
        if (ROOT) {
            command.add("--user=" + userUnderRoot);
        }
        return command;
    }

    @Override
    void ping() {
        root().sql(
                        "CREATE USER IF NOT EXISTS admin@'127.0.0.1' IDENTIFIED BY '" + PASSWORD + "'",
                        "GRANT ALL ON *.* TO admin@'127.0.0.1' WITH GRANT OPTION");
    }

    @Override
    Address create(int number) {
        root().sql("CREATE DATABASE store" + number);
        return new Address(url("store" + number), "admin", PASSWORD);
    }

    public Address root() {
        return new Address(url(""), "root", "");
    }

    private String url(String database) {
        return (maria ? "jdbc:mariadb" : "jdbc:mysql") + "://" + host + ":" + port + "/" + database
                + (maria ? "?sslMode=disable" : "");
    }
}
