package io.github.uidkit.cli;

import io.github.uidkit.Uids;
import io.github.uidkit.server.ServerOptions;
import io.github.uidkit.server.UidServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serves every generator over HTTP, until it is stopped.")
final class ServeCommand extends UidCommand {
    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen (default: 127.0.0.1).")
    private String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 8080); 0 takes a free one.")
    private int port = 8080;

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description = "Tokens, one a line. Callers send Authorization: Bearer TOKEN.")
    private @Nullable Path tokenFile;

    @Option(names = "--open", description = "Gives IDs and health, and nothing more, to anybody who has no token.")
    private boolean open;

    @Option(names = "--tls-cert", paramLabel = "FILE", description = "The certificate chain, as PEM.")
    private @Nullable Path certificate;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, as PEM (PKCS #8).")
    private @Nullable Path key;

    @Option(
            names = "--leaf-table",
            paramLabel = "TABLE",
            description = "Serves each row of Leaf's table on Leaf's segment route.")
    private @Nullable String leafTable;

    private volatile @Nullable UidServer server;

    ServeCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean coversEveryName() {
        return true;
    }

    /** A server that other hosts can reach is likely one of several, and each would have an embedded store of its own. */
    @Override
    boolean mayUseEmbedded() {
        InetAddress address = new InetSocketAddress(host, 0).getAddress();
        return address != null && address.isLoopbackAddress();
    }

    @Override
    void configure(Uids.Builder builder) {
        // The options are checked before any generator starts.
        options();
    }

    private ServerOptions options() {
        return new ServerOptions(
                host,
                port,
                tokenFile,
                open,
                certificate,
                key,
                leafTable,
                terminal.completed(ServerOptions.ANY_SETTINGS));
    }

    @Override
    int run(Uids uids) {

        UidServer prepared = new UidServer(uids, options());
        server = prepared;
        terminal.print("Serving on " + prepared.url());
        terminal.print("curl -X POST " + (tokenFile == null || open ? "" : "-H \"Authorization: Bearer $TOKEN\" ")
                + prepared.url() + "/v1/ids/" + configured().get(0));
        terminal.flush();
        prepared.awaitClose();
        return 0;
    }

    @Override
    void beforeClose() {
        Optional.ofNullable(server).ifPresent(UidServer::close);
    }
}
