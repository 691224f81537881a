package io.github.uidkit.servers;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** PostgreSQL with its default durability. It refuses to run as root, so root runs it as the user postgres. */
final class Postgres extends Server {
    private final String data = directory.resolve("data").toString();

    @Override
    void initialise() {
        List<String> initdb = program(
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
                directory.resolve("password").toString());
        try {
            Files.writeString(directory.resolve("password"), PASSWORD);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (ROOT) {
            Programs.run(List.of("chown", "-R", "postgres", directory.toString()));
        }
        Programs.run(initdb);
    }

    @Override
    List<String> command() {
        return program("postgres", "-D", data, "-h", "127.0.0.1", "-p", Integer.toString(port), "-k", "", "-N", "200");
    }

    private static List<String> program(String name, String... arguments) {
        List<String> command = new ArrayList<>(
                ROOT ? List.of("setpriv", "--reuid=postgres", "--regid=postgres", "--clear-groups") : List.of());
        command.add(Programs.find(name, Programs.under("/usr/lib/postgresql", "/bin"))
                .toString());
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
        Programs.run(program("pg_ctl", "-D", data, "-m", "immediate", "stop"));
    }

    private Address database(String name) {
        return new Address("jdbc:postgresql://127.0.0.1:" + port + "/" + name, "admin", PASSWORD);
    }
}
