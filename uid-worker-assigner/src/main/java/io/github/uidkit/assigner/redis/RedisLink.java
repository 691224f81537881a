package io.github.uidkit.assigner.redis;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.store.StoreSettings;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisConnectionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SocketOptions;
import io.lettuce.core.api.StatefulRedisConnection;
import io.lettuce.core.api.sync.RedisCommands;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One connection to Redis. Lettuce may not reconnect by itself, because it would then resend a command whose reply was
 * lost; and each new connection checks again that the server keeps what it acknowledges.
 */
final class RedisLink implements AutoCloseable {
    private final StoreSettings settings;
    private final RedisClient client;
    private @Nullable StatefulRedisConnection<String, String> connection;
    private boolean checked;

    RedisLink(StoreSettings settings) {
        this.settings = settings;
        client = RedisClient.create(uri(settings));
        client.setOptions(ClientOptions.builder()
                .autoReconnect(false)
                .socketOptions(SocketOptions.builder()
                        .connectTimeout(settings.callTimeout())
                        .build())
                .build());
    }

    private static RedisURI uri(StoreSettings settings) {
        RedisURI.Builder uri;
        try {
            uri = RedisURI.builder(RedisURI.create(settings.url())).withTimeout(settings.callTimeout());
        } catch (IllegalArgumentException e) {
            throw new UidSettingsException(
                    settings
                            + " is not a Redis URL. Write redis://HOST:PORT/DATABASE, and put the password in uid.store.password.");
        }
        if (!settings.user().isEmpty()) {
            uri.withAuthentication(settings.user(), settings.password().toCharArray());
        } else if (!settings.password().isEmpty()) {
            uri.withPassword(settings.password().toCharArray());
        }
        return uri.build();
    }

    /** Runs commands that only read. */
    <T> T read(Function<RedisCommands<String, String>, T> commands) {
        try {
            if (connection == null || !connection.isOpen()) {
                disconnect();
                connection = client.connect();
            }
            return commands.apply(connection.sync());
        } catch (RuntimeException e) {
            disconnect();
            if ((e instanceof RedisConnectionException ? e.getCause() : e)
                            instanceof RedisCommandExecutionException refusal
                    && String.valueOf(refusal.getMessage()).matches("(?s)(WRONGPASS|NOAUTH|NOPERM).*")) {
                throw new UidSettingsException(
                        settings + " refused the login: " + refusal.getMessage()
                                + " Check uid.store.user and uid.store.password.",
                        refusal);
            }
            throw e;
        }
    }

    <T> T write(Function<RedisCommands<String, String>, T> commands) {
        return read(redis -> {
            if (!checked && !settings.trustDurability()) {
                requireDurable(redis);
            }
            checked = true;
            return commands.apply(redis);
        });
    }

    private void requireDurable(RedisCommands<String, String> redis) {
        List<String> risks = new ArrayList<>();
        try {
            List<String> info = redis.info().lines().toList();
            if (!info.contains("aof_enabled:1")) {
                risks.add("appendonly is off");
            }
            if (!info.contains("maxmemory:0")) {
                info.stream()
                        .filter(line -> line.startsWith("maxmemory_policy:allkeys"))
                        .forEach(line -> risks.add("maxmemory-policy is " + line.substring(line.indexOf(':') + 1)
                                + ", which evicts any key"));
            }
            String fsync = redis.configGet("appendfsync").getOrDefault("appendfsync", "unknown");
            if (!fsync.equals("always")) {
                risks.add("appendfsync is " + fsync);
            }
        } catch (RedisCommandExecutionException e) {
            if (!String.valueOf(e.getMessage()).matches("(?s)(ERR|NOPERM).*")) {
                throw e;
            }
            risks.add("it will not say how it persists");
        }
        if (!risks.isEmpty()) {
            throw new UidSettingsException(
                    settings + " may lose writes that it has acknowledged, which would repeat IDs: "
                            + String.join("; ", risks)
                            + ". Run it with appendonly yes, appendfsync always and no allkeys eviction, or accept the risk with uid.store.trust-durability=true.");
        }
    }

    private void disconnect() {
        if (connection != null) {
            connection.close();
        }
        connection = null;
        checked = false;
    }

    @Override
    public void close() {
        disconnect();
        client.shutdown(Duration.ZERO, settings.callTimeout());
    }
}
