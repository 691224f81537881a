package io.github.uidkit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.server.ServerOptions;
import io.github.uidkit.server.UidServer;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.servers.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the status page owes to the command. */
class ServedPageTest {
    @TempDir
    Path directory;

    private static String get(String url) throws IOException {
        try (InputStream page = URI.create(url).toURL().openStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    @Test
    void remedyCarriesTheServersSettings() throws Exception {
        Address store = Kind.H2.fresh();
        Path config = Run.file(directory, store.settings("type=counter"));
        Process server = new ProcessBuilder(
                        Programs.java(Main.class.getName(), "serve", "--port", "0", "--config", config.toString()))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            String url = server.inputReader().readLine().replace("Serving on ", "");
            get(url + "/v1/ids/default?count=5");
            store.sql("UPDATE uid_counter SET max_id = 1");
            assertThat(get(url)).contains("<code>uid recover --largest-id N --config " + config + "</code>");
        } finally {
            server.destroyForcibly().waitFor();
        }
    }

    @Test
    void retiredStoreDeniesNothing() throws IOException {
        Properties from = Kind.H2.fresh().settings("type=counter");
        Path to = Run.file(directory, Kind.H2.fresh().settings("type=counter"));
        try (Uids uids = Uids.from(from);
                UidServer server =
                        new UidServer(uids, new ServerOptions("127.0.0.1", 0, null, false, null, null, null))) {
            uids.next("default");
            Run.uid("move", "--config", Run.file(directory, from), "--to", to).result();
            assertThat(get(server.url() + "/?id="
                            + Run.uid("next", "--config", to).result()))
                    .contains("Not confirmed")
                    .doesNotContain("no ID of ours");
        }
    }
}
