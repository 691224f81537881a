package io.github.uidkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;

class KeysTest {

    private static ApplicationContextRunner withVariables(
            ApplicationContextRunner runner, Map<String, Object> variables) {
        return runner.withInitializer(context -> context.getEnvironment()
                .getPropertySources()
                .addFirst(new SystemEnvironmentPropertySource("test-systemEnvironment", variables)));
    }

    @Test
    void yamlWithUnquotedDatesAndNumberedStores() throws IOException {
        Address store = Kind.H2.fresh();
        PropertySource<?> yaml = new YamlPropertySourceLoader()
                .load("yaml", new ClassPathResource("dated.yaml"))
                .get(0);
        Apps.starter(store)
                .withPropertyValues(
                        "test.url=" + store.url(), "test.user=" + store.user(), "test.password=" + store.password())
                .withInitializer(
                        context -> context.getEnvironment().getPropertySources().addLast(yaml))
                .run(context -> {
                    Uids uids = context.getBean(Uids.class);
                    assertThat(uids.layout("default").epoch()).isEqualTo("2025-03-01T00:00:00Z");
                    assertThat(uids.layout("default").bits().timeBits()).isEqualTo(33);
                    assertThat(uids.layout("timed").epoch()).isEqualTo("2025-03-01T00:00:00Z");
                    assertThat(uids.counter("invoice").getUID()).isEqualTo(2);
                });
    }

    @Test
    void variablesOverrideFilesInEitherSpelling() {
        Address store = Kind.H2.fresh();
        withVariables(
                        Apps.starter(store).withPropertyValues("uid.time-bits=5", "uid.generators.orderNo.type=uuid"),
                        Map.of(
                                "UID_TIME_BITS", "33",
                                "UID_WORKERBITS", "10",
                                "UID_WORKER_RANGE", "9-9",
                                "UID_GENERATORS_ORDER_NO_TYPE", "segment",
                                "UID_GENERATORS_ORDER_NO_MAX_STEP", "2000",
                                "UID_GENERATORS_ORDERNO_INCREMENT", "3",
                                "UID_GENERATORS_ORDERNO_STORES_3_URL", store.url()))
                .run(context -> {
                    UidGenerator generator = context.getBean(UidGenerator.class);
                    assertThat(generator.layout().bits().timeBits()).isEqualTo(33);
                    assertThat(generator.decode(generator.getUID()).worker()).isEqualTo(9);
                    assertThat(context.getBean(UidCounter.class).getUID()).isEqualTo(3);
                });
    }

    @Test
    void unrelatedVariablesDoNoHarm() {
        withVariables(
                        Apps.starter().withPropertyValues("uid.type=uuid"),
                        Map.of(
                                "UID", "1000",
                                "UID_MIN", "1000",
                                "UID_SERVICE_HOST", "uid",
                                "UID_PORT_80_TCP", "tcp://uid:80",
                                "UID_STORE_PORT", "${nothing"))
                .run(context -> assertThat(
                                context.getBean(UuidGenerator.class).next().version())
                        .isEqualTo(7));
    }

    @Test
    void misspeltKeysAreAllRefusedTogether() {
        withVariables(
                        Apps.starter(Kind.H2.fresh()).withPropertyValues("uid.seq-bit=20", "uid.tick=2h"),
                        Map.of("UID_WORKER_RANG", "1-2", "UID_GENERATORS_ORDERS_TPYE", "uuid"))
                .run(context -> assertThat(context.getStartupFailure())
                        .rootCause()
                        .isInstanceOf(UidSettingsException.class)
                        .hasMessageContainingAll(
                                "mean uid.seq-bits?",
                                "uid.tick=2h",
                                "mean uid.worker.range?",
                                "mean uid.generators.orders.type?"));
    }

    @Test
    void idesAreOfferedEveryKey() throws IOException {
        List<String> offered = new ArrayList<>();
        for (Resource file : new PathMatchingResourcePatternResolver()
                .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
            String json = new String(file.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            Pattern.compile("\"name\": \"uid\\.([^\"]+)\",\\s+\"type\": \"[^\"]+\",\\s+\"description\"")
                    .matcher(json)
                    .results()
                    .forEach(found -> offered.add(found.group(1)));
        }
        assertThat(offered)
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                Stream.of(SettingName.values()).map(SettingName::text),
                                Stream.of("stores", "generators", "enabled", "mybatis-plus.generator"))
                        .toList());
    }
}
