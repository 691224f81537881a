package io.github.uidkit.shardingsphere;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.shared.SharedUids;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.apache.shardingsphere.infra.algorithm.core.ShardingSphereAlgorithm;
import org.apache.shardingsphere.infra.algorithm.core.context.AlgorithmSQLContext;
import org.jspecify.annotations.Nullable;

/**
 * The key generator of type {@code UIDKIT}. Its property {@code generator} names the generator, {@code default} if unset.
 * With {@code uid.*} properties it runs generators of its own; with none it uses the application's.
 *
 * <p>ShardingSphere 5.5.3 moved the interface of key generators, so there is one subclass for each place. Each version of
 * ShardingSphere loads only its own.
 */
public abstract class UidKeys implements ShardingSphereAlgorithm {
    private static volatile @Nullable Supplier<Uids> application;

    private String name = "default";
    private @Nullable SharedUids own;

    UidKeys() {}

    /** Names the application's generators. */
    public static void use(Uids generators) {
        use(() -> generators);
    }

    /** Names generators that may not have started yet, or none. The Spring Boot starter does this. */
    public static void use(@Nullable Supplier<Uids> generators) {
        application = generators;
    }

    @Override
    public void init(Properties properties) {
        // YAML gives numbers as such, which Properties.getProperty would pass over.
        Map<String, String> keys = new TreeMap<>();
        properties.forEach((key, value) -> keys.put(key.toString(), value.toString()));
        name = Objects.requireNonNullElse(keys.remove("generator"), name);
        for (String key : keys.keySet()) {
            if (!key.startsWith("uid.")) {
                throw new UidSettingsException("The UIDKIT key generator has no property " + key
                        + ". It takes generator, and keys that start with \"uid.\".");
            }
        }
        if (!keys.isEmpty()) {
            SharedUids.check(keys, name);
            // ShardingSphere never closes an algorithm, so the share lasts until the JVM exits.
            own = SharedUids.acquire(keys);
        }
    }

    /** Makes the keys of one insert. */
    public Collection<? extends Comparable<?>> generateKeys(AlgorithmSQLContext context, int count) {
        Uids uids = uids();
        if (uids.unstable().type(name) == GeneratorType.SERIAL
                || uids.unstable().type(name) == GeneratorType.UUID) {
            return uids.next(name, count, "");
        }
        long[] ids = new long[count];
        uids.unstable().numbers(name).getUIDs(ids);
        return LongStream.of(ids).boxed().toList();
    }

    private Uids uids() {
        Supplier<Uids> given = application;
        if (own == null && given == null) {
            throw new UidSettingsException(
                    "The UIDKIT key generator has no settings. Give it the property uid.store.url, or add uid-spring-boot-starter.");
        }
        return own == null ? requireNonNull(given).get() : own.uids();
    }

    @Override
    public String getType() {
        return "UIDKIT";
    }
}
