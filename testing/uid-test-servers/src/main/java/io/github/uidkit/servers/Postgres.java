package io.github.uidkit.servers;

import java.util.ArrayList;
import java.util.List;

/** PostgreSQL with its default durability. It refuses to run as root, so root runs it as the user postgres. */
final class Postgres extends Server {
    private final String data = directory.resolve("data").toString();

    private final int primaryPort;
    private final boolean follows;
    private final String[] directories;

    /** A standby of the server at a port, or a primary for 0. */
    Postgres(int primaryPort) {
        this(primaryPort, true);
    }

    /** Unless it follows, it is a copy that takes writes of its own. */
    Postgres(int primaryPort, boolean follows) {
        this(primaryPort, follows, installed());
    }

    /** It runs the programs that it first finds in the directories. */
    Postgres(int primaryPort, boolean follows, String... directories) {
        this.directories = directories.clone();
        this.primaryPort = primaryPort;
        this.follows = follows;
    }

    @Override
    void initialise() {
        String password = write("password", PASSWORD).toString();
        if (ROOT) {
            Programs.run(List.of("chown", "-R", "postgres", directory.toString()));
        }
        Programs.run(
                primaryPort == 0
                        ? own(
                                "initdb",
                                "-D",
                                data,
                                "-U",
                                "admin",
                                "-E",
                                "UTF8",
                                "--no-sync",
                                "-A",
                                "scram-sha-256",
                                "--pwfile",
                                password)
                        : own(
                                "pg_basebackup",
                                "-D",
                                data,
                                follows ? "-R" : "--no-manifest",
                                "--no-sync",
                                "-c",
                                "fast",
                                "-d",
                                login(primaryPort, "postgres")));
    }

    /** How PostgreSQL's own programs reach a database. */
    static String login(int port, String database) {
        return "host=127.0.0.1 port=" + port + " user=admin password=" + PASSWORD + " dbname=" + database;
    }

    @Override
    List<String> command() {
        return own("postgres", "-D", data, "-h", "127.0.0.1", "-p", Integer.toString(port), "-k", "");
    }

    /** The start of a command for a program that will not run as root. */
    static List<String> unprivileged() {
        return new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
    }

    private static String[] installed() {
        return Programs.under("/usr/lib/postgresql", "/bin");
    }

    static List<String> program(String name, String... arguments) {
        return program(installed(), name, arguments);
    }

    private List<String> own(String name, String... arguments) {
        return program(directories, name, arguments);
    }

    private static List<String> program(String[] directories, String name, String... arguments) {
        List<String> command = unprivileged();
        command.add(Programs.find(name, directories).toString());
        command.addAll(List.of(arguments));
        return command;
    }

    @Override
    void ping() {
        database("postgres").sql("SELECT 1");
    }

    @Override
    Address create(int number) {
        database("postgres").sql("CREATE DATABASE store" + number);
        return database("store" + number);
    }

    @Override
    void shutDown() {
        Programs.run(own("pg_ctl", "-D", data, "-m", "immediate", "stop"));
    }

    Address database(String name) {
        return new Address("jdbc:postgresql://127.0.0.1:" + port + "/" + name, "admin", PASSWORD);
    }
}
