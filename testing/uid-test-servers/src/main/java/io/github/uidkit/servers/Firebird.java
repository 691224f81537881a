package io.github.uidkit.servers;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Debian's Firebird 3, with a root directory of its own. A module that uses it must bring the driver. */
public final class Firebird extends Server {
    private static final String USER = "SYSDBA";

    @Override
    void initialise() {
        Path installed = Stream.of(Programs.under("/usr/lib", "/firebird/3.0"))
                .map(Path::of)
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow(() -> Programs.missing("Firebird"));
        Stream.of("plugins", "plugins.conf", "intl", "firebird.msg")
                .forEach(part ->
                        Programs.run(List.of("ln", "-s", installed.resolve(part).toString(), directory.toString())));
        Path users = directory.resolve("security.fdb");
        write(
                "firebird.conf",
                "RemoteBindAddress = 127.0.0.1\nRemoteServicePort = " + port + "\nSecurityDatabase = " + users + "\n");
        isql("CREATE DATABASE '" + users + "'; CREATE USER " + USER + " PASSWORD '" + PASSWORD + "'; COMMIT;");
    }

    private List<String> program(String name, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "env",
                "FIREBIRD=" + directory,
                "FIREBIRD_LOCK=" + directory.resolve("lock"),
                Programs.find(name, "/usr/sbin").toString()));
        command.addAll(List.of(arguments));
        return command;
    }

    private void isql(String script) {
        Programs.run(program(
                "isql-fb",
                "-q",
                "-b",
                "-user",
                USER,
                "-i",
                write("script.sql", script + "\n").toString()));
    }

    @Override
    List<String> command() {
        return program("firebird");
    }

    @Override
    void ping() throws IOException {
        new Socket(InetAddress.getLoopbackAddress(), port).close();
    }

    @Override
    synchronized Address create(int number) {
        Path file = directory.resolve("store" + number + ".fdb");
        isql("CREATE DATABASE '127.0.0.1/" + port + ":" + file + "' USER '" + USER + "' PASSWORD '" + PASSWORD
                + "' PAGE_SIZE 8192 DEFAULT CHARACTER SET UTF8;");
        return new Address("jdbc:firebird://127.0.0.1:" + port + "/" + file + "?encoding=UTF8", USER, PASSWORD);
    }
}
