package io.github.uidkit.server;

import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a server listens.
 *
 * @param port 0 for a free one
 * @param open whether a caller with no token is given IDs and health; it is then given nothing more
 * @param settingsOptions what gives a {@code uid} command this server's settings, for the remedies on the status page
 */
public record ServerOptions(
        String host,
        int port,
        @Nullable Path tokenFile,
        boolean open,
        @Nullable Path certificate,
        @Nullable Path key,
        @Nullable String leafTable,
        String settingsOptions) {
    /** What stands in core's messages for the options that give a command the application's settings. */
    public static final String ANY_SETTINGS = "--config YOUR_SETTINGS_FILE";

    /** For a server that does not know where its settings came from. */
    public ServerOptions(
            String host,
            int port,
            @Nullable Path tokenFile,
            boolean open,
            @Nullable Path certificate,
            @Nullable Path key,
            @Nullable String leafTable) {
        this(host, port, tokenFile, open, certificate, key, leafTable, ANY_SETTINGS);
    }

    /** Refuses options that do not go together, and files that cannot be read. */
    public ServerOptions {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("--port " + port + " is no port. Give 0 to 65535.");
        }
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new IllegalArgumentException(
                    "--host " + host + " is not known. Give one of this machine's addresses.");
        }

        if (tokenFile == null && !open && !address.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException(
                    "On " + host
                            + " anybody who can reach the port could use up IDs. Give --token-file FILE, or --open to allow that.");
        }
        if ((certificate == null) != (key == null)) {
            throw new IllegalArgumentException("TLS needs both --tls-cert and --tls-key. Give both.");
        }
        for (Path file :
                Stream.of(tokenFile, certificate, key).filter(Objects::nonNull).toList()) {
            if (!Files.isReadable(file) || Files.isDirectory(file)) {
                throw new IllegalArgumentException("Cannot read " + file + ". Check the path and its permissions.");
            }
        }
    }
}
