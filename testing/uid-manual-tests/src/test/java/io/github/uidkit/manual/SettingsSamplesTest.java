package io.github.uidkit.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.ByteArrayResource;

/**
 * Every block of settings in the manual starts, and each generator that it names gives an ID. The stores and directories that a
 * sample names are replaced by the test's own, so nothing is reached outside it.
 */
class SettingsSamplesTest {
    private static final Pattern UID_KEY = Pattern.compile("(?m)^(spark\\.)?uid[.:]");

    /** These are the starter's own, and core would refuse them. */
    private static final Set<String> STARTER_KEYS = Set.of("uid.enabled", "uid.mybatis-plus.generator");

    @TempDir
    Path directory;

    static List<Sample> samples() throws IOException {
        return Sample.in("properties", "yaml").stream()
                .filter(sample -> UID_KEY.matcher(sample.text()).find())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("samples")
    void everyExampleOfSettingsIsSound(Sample sample) throws IOException {
        try (Uids uids = Uids.from(onOwnStores(keysOf(sample)))) {
            assertThat(uids.unstable().names()).isNotEmpty().allSatisfy(name -> takeAnId(uids, name, sample));
        } catch (RuntimeException | AssertionError e) {
            throw new AssertionError("""
                    The settings at %s do not run: %s
                    Mend the sample, or the code if the manual is right. A block must be complete but for its store, which is an
                    empty H2 database here. Fence a fragment, or settings that are meant to be refused, as "text".
                    """.formatted(sample, e.getMessage()), e);
        }
    }

    @Test
    void misspeltKeyIsReportedWithItsPage() {
        assertThatThrownBy(() -> everyExampleOfSettingsIsSound(
                        new Sample(Path.of("page.md"), 3, "yaml", "uid:\n  seq-bit: 20\n")))
                .hasMessageContainingAll("page.md:3", "seq-bit");
    }

    private static void takeAnId(Uids uids, String name, Sample sample) {
        // A gap-free series issues only inside a caller's transaction, so it is only started.
        if (!sample.text().matches("(?s).*gap-free[=:] ?true.*")) {
            assertThat(oneId(uids, name)).singleElement().asString().isNotEmpty();
        }
    }

    /** A serial with {key} and a layout with shard bits need a key, and all others refuse one. */
    private static List<String> oneId(Uids uids, String name) {
        try {
            return uids.next(name, 1, "");
        } catch (RuntimeException withoutKey) {
            try {
                return uids.next(name, 1, "7");
            } catch (RuntimeException withKey) {
                withoutKey.addSuppressed(withKey);
                throw withoutKey;
            }
        }
    }

    private static Properties keysOf(Sample sample) throws IOException {
        Properties keys = new Properties();
        if (sample.language().equals("yaml")) {
            for (PropertySource<?> document : new YamlPropertySourceLoader()
                    .load("sample", new ByteArrayResource(sample.text().getBytes(UTF_8)))) {
                for (String key : ((EnumerablePropertySource<?>) document).getPropertyNames()) {
                    keys.setProperty(key, String.valueOf(document.getProperty(key)));
                }
            }
        } else {
            keys.load(new StringReader(sample.text().replaceAll("(?m)^spark\\.uid\\.", "uid.")));
        }
        keys.replaceAll((key, value) -> value.equals("${UID_SECRET}") ? "7".repeat(32) : value);
        keys.keySet().removeIf(key -> !key.toString().startsWith("uid.") || STARTER_KEYS.contains(key));
        return keys;
    }

    private Properties onOwnStores(Properties keys) throws IOException {
        Address store = Kind.H2.fresh();
        if (keys.keySet().stream().noneMatch(key -> key.toString().startsWith("uid.stores."))) {
            keys.putIfAbsent("uid.store.url", "");
        }
        for (String key : keys.stringPropertyNames()) {
            if (key.matches(".*\\.(store|stores\\.\\d+)\\.url")) {
                Address own = key.equals("uid.store.url") ? store : Kind.H2.fresh();
                String prefix = key.substring(0, key.length() - "url".length());
                keys.setProperty(key, own.url());
                keys.setProperty(prefix + "user", own.user());
                if (!keys.containsKey(prefix + "password-file")) {
                    keys.setProperty(prefix + "password", own.password());
                }
            } else if (key.endsWith(".password-file")) {
                keys.setProperty(
                        key,
                        Files.writeString(directory.resolve("password"), store.password())
                                .toString());
            } else if (key.endsWith("worker.state-dir")) {
                keys.setProperty(key, directory.toString());
            } else if (key.endsWith("worker.assigner") && keys.getProperty(key).equals("fixed")) {
                keys.setProperty(key.replace("assigner", "state-dir"), directory.toString());
            } else if (key.endsWith(".tag")) {
                store.sql(
                        "CREATE TABLE IF NOT EXISTS leaf_alloc (biz_tag VARCHAR(128) PRIMARY KEY, max_id BIGINT, step INT)",
                        "MERGE INTO leaf_alloc VALUES ('" + keys.getProperty(key) + "', 1, 1000)");
            }
        }
        return keys;
    }
}
