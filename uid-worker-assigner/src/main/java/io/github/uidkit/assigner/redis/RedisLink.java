package io.github.uidkit.assigner.redis;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.error.UidUnavailableException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.Fence;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.api.sync.RedisCommands;
import java.net.ConnectException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Redis. Lettuce may not reconnect by itself, because it would then resend a command whose reply was
 * lost; and each new connection examines the server again.
 */
final class RedisLink implements AutoCloseable {
    private static final Set<String> LOGIN_ERRORS = Set.of("WRONGPASS", "NOAUTH");
    private static final Set<String> REFUSALS = Set.of("ERR", "NOPERM");

    private static final Pattern DENIED_IN_SCRIPT =
            Pattern.compile("user executing the script|ACL failure|no permissions");

    /** What a script fails with when a field has text that UidKit did not write. */
    private static final Pattern EDITED_VALUE = Pattern.compile("not an integer|a nil value");

    private final StoreSettings settings;
    private final RedisServers servers;
    private final RedisExam exam;
    private RedisServers.@Nullable Reached server;
    private RedisExam.@Nullable Identity identity;

    RedisLink(StoreSettings settings) {
        this.settings = settings;
        servers = new RedisServers(settings);
        exam = new RedisExam();
    }

    /** Redis starts each error with a code. */
    private static String code(Throwable error) {
        return String.valueOf(error.getMessage()).split(" ", 2)[0];
    }

    static boolean asksForLogin(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .anyMatch(link -> code(link).equals("NOAUTH"));
    }

    /** Whether the server does not know or allow a command. */
    static boolean isRefusal(RedisCommandExecutionException error) {
        return REFUSALS.contains(code(error));
    }

    static boolean isForbidden(RedisCommandExecutionException error) {
        return code(error).equals("NOPERM");
    }

    /** Runs commands that only read. They are given the start of UidKit's keys. */
    <T> T read(BiFunction<RedisCommands<String, String>, String, T> commands) {
        try {
            if (server == null || !server.connection().isOpen()) {
                disconnect();
                server = servers.connect();
            }
            return commands.apply(server.connection().sync(), server.prefix());
        } catch (Fence.Broken e) {
            identity = null;
            throw e;
        } catch (RuntimeException e) {
            disconnect();
            throw classify(e);
        }
    }

    /** Runs commands on a server that has been examined. */
    <T> T write(Writer<T> commands) {
        return read((redis, prefix) -> {
            identity = identity == null ? exam.examine(redis, prefix, checksFences(), true) : identity;
            return commands.write(redis, prefix, identity);
        });
    }

    /** Commands that write. */
    interface Writer<T> {
        T write(RedisCommands<String, String> redis, String prefix, RedisExam.Identity identity);
    }

    /** The incarnation as it is now, not as it was when the connection was made. */
    String incarnation() {
        identity = null;
        return write((redis, prefix, now) -> now.incarnation());
    }

    /** The same for a process that only reads. */
    String readIncarnation() {
        return read((redis, prefix) ->
                exam.examine(redis, prefix, checksFences(), false).incarnation());
    }

    List<Finding> check() {
        return read((redis, prefix) -> exam.check(redis));
    }

    StoreTraits traits() {
        return read((redis, prefix) -> exam.traits(redis, checksFences()));
    }

    boolean checksFences() {
        return server == null || server.fences();
    }

    private RuntimeException classify(RuntimeException thrown) {
        for (Throwable link = thrown; link != null && !(thrown instanceof UidException); link = link.getCause()) {
            String code = link instanceof RedisCommandExecutionException ? code(link) : "";
            if (code.equals("NOPERM")
                    || (code.equals("ERR")
                            && DENIED_IN_SCRIPT
                                    .matcher(String.valueOf(link.getMessage()))
                                    .find())) {
                return new UidSettingsException(
                        settings + " refused a command: " + link.getMessage()
                                + ". Check uid.store.user and uid.store.password, and that user's ACL against docs/stores.md.",
                        link);
            }
            if (link.getClass().getSimpleName().equals("NotSslRecordException")) {
                return new UidSettingsException(settings + " does not speak TLS. Use redis://, or its TLS port.", link);
            }
            if (LOGIN_ERRORS.contains(code)) {
                return new UidSettingsException(
                        settings + " refused the login: " + link.getMessage()
                                + " Check uid.store.user and uid.store.password.",
                        link);
            }
            if (code.equals("READONLY")) {
                servers.preferNext();
                return new UidUnavailableException(
                        settings
                                + " is read-only, as a replica is, so nothing is written to it. If no switchover is under way, point uid.store.url at the primary.");
            }
            if (code.equals("ERR")
                    && EDITED_VALUE.matcher(String.valueOf(link.getMessage())).find()) {
                return new UidSettingsException(
                        settings + " has a counter or a worker row that is no number, so it has been edited or damaged."
                                + " Put back its last value, or delete it and run `uid recover --config YOUR_SETTINGS_FILE`.",
                        link);
            }
            if (code.equals("WRONGTYPE")) {
                return new UidSettingsException(
                        settings + " refused a command: " + link.getMessage()
                                + ". Check the URL, and that nothing else uses keys that start with uid:.",
                        link);
            }
            if (link instanceof javax.net.ssl.SSLHandshakeException && link.getCause() != null) {
                return new UidSettingsException(
                        "No TLS connection to " + settings + ": " + link.getMessage()
                                + ". Add its certificate to the JVM's trust store, and check the host name.",
                        link);
            }
        }
        if (thrown instanceof RedisConnectionException
                && servers.usesTls()
                && Stream.iterate((Throwable) thrown, Objects::nonNull, Throwable::getCause)
                        .noneMatch(ConnectException.class::isInstance)) {
            // A port that has no TLS waits for the end of a line, so it cannot be told from a server that hangs.
            return new UidUnavailableException(
                    settings
                            + " did not finish a TLS handshake. If that port has no TLS, use redis://; otherwise check that it is up.");
        }
        return thrown;
    }

    private void disconnect() {
        if (server != null) {
            server.connection().close();
        }
        server = null;
        identity = null;
    }

    @Override
    public void close() {
        disconnect();
        servers.close();
    }
}
