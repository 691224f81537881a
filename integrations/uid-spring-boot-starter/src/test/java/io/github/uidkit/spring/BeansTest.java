package io.github.uidkit.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.servers.Kind;
import io.github.uidkit.status.GeneratorStatus;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseBuilder;
import org.springframework.jdbc.datasource.embedded.EmbeddedDatabaseType;

class BeansTest {

    record Service(Uids uids) {}

    record Injected(
            UidGenerator plain,
            @Qualifier("orders") UidGenerator orders,
            @Qualifier("invoice") UidCounter invoice,
            @Qualifier("ticket") UidCounter ticket,
            SerialGenerator onlySerial,
            @Qualifier("trace") UuidGenerator trace) {}

    @Test
    void generatorsAreInjectedByTypeAndQualifier() {
        Apps.starter(Kind.H2.fresh())
                .withPropertyValues(
                        "uid.generators.orders.layout=twitter",
                        "uid.generators.invoice.type=SEGMENT",
                        "uid.generators.invoice.start=500",
                        "uid.generators.ticket.type=counter",
                        "uid.generators.order-no.type=serial",
                        "uid.generators.orderNo.pattern=N{000}",
                        "uid.generators.trace.type=uuid")
                .withBean("orders", String.class, () -> "a bean with a generator's name")
                .withBean(Injected.class)
                .run(context -> {
                    Injected beans = context.getBean(Injected.class);
                    Uids uids = context.getBean(Uids.class);
                    assertThat(beans.plain()).isSameAs(uids.generator());
                    assertThat(beans.orders()).isSameAs(uids.generator("orders"));
                    assertThat(beans.invoice().getUID()).isEqualTo(500);
                    assertThat(beans.ticket().getUID()).isEqualTo(1);
                    assertThat(beans.onlySerial().next()).isEqualTo("N001");
                    assertThat(beans.trace().next().version()).isEqualTo(7);
                });
    }

    @Test
    void defaultBesideNamedOnesNeedsNoStoreUntilUsed() {
        Apps.starter()
                .withPropertyValues("uid.generators.trace.type=uuid")
                .withBean(Service.class)
                .run(context -> assertThat(context.getBean(Uids.class).status())
                        .extracting(GeneratorStatus::name)
                        .containsExactly("trace"));
    }

    @Test
    void usersOwnUidsWins() {
        Uids own = Uids.from(Kind.H2.fresh().settings());
        Apps.starter().withBean("mine", Uids.class, () -> own).run(context -> {
            assertThat(context.getBean(Uids.class)).isSameAs(own);
            assertThat(context.getBean(UidGenerator.class)).isSameAs(own.generator());
        });
    }

    @Test
    void usersOwnGeneratorWinsAndNeedsNoStore() {
        try (Uids own = Uids.from(Kind.H2.fresh().settings())) {
            Apps.starter()
                    .withBean("mine", UidGenerator.class, own::generator)
                    .run(context ->
                            assertThat(context.getBean(UidGenerator.class)).isSameAs(own.generator()));
            Apps.starter(Kind.H2.fresh())
                    .withPropertyValues("uid.generators.orders.type=cached")
                    .withBean("mine", UidGenerator.class, own::generator)
                    .run(context ->
                            assertThat(context.getBean(UidGenerator.class)).isSameAs(own.generator()));
        }
    }

    @Test
    void usersOwnAssignerGivesTheWorker() {
        Apps.starter()
                .withPropertyValues("uid.max-ahead=0s")
                .withBean(WorkerIdAssigner.class, () -> () -> 77)
                .run(context -> {
                    UidGenerator generator = context.getBean(UidGenerator.class);
                    assertThat(generator.decode(generator.getUID()).worker()).isEqualTo(77);
                });
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void inMemoryDatabaseDrawsAWarning(CapturedOutput output) {
        Apps.starter()
                .withBean(
                        DataSource.class,
                        () -> new EmbeddedDatabaseBuilder()
                                .setType(EmbeddedDatabaseType.H2)
                                .generateUniqueName(true)
                                .build())
                .run(context ->
                        assertThat(context.getBean(UidGenerator.class).getUID()).isPositive());
        assertThat(output.getAll()).containsPattern("WARN.*memory");
    }

    @Test
    void loginWithoutUrlIsRefusedBesideADataSource() {
        Apps.starter()
                .withPropertyValues("uid.store.password=hunter2")
                .withBean(DataSource.class, HikariDataSource::new)
                .run(context -> assertThat(context.getStartupFailure())
                        .rootCause()
                        .hasMessageContaining("uid.store.password=*** is not used"));
    }

    @Test
    void starterCanBeTurnedOffOrRunInMemory() {
        Apps.starter()
                .withPropertyValues("uid.enabled=false", "uid.bogus=1")
                .run(context -> assertThat(context)
                        .hasNotFailed()
                        .doesNotHaveBean(Uids.class)
                        .doesNotHaveBean(UidGenerator.class));
        Apps.starter()
                .withPropertyValues("uid.enabled=true", "uid.store.url=memory")
                .run(context ->
                        assertThat(context.getBean(UidGenerator.class).getUID()).isPositive());
    }

    @Test
    void baidusBeanNamesAndPlainXmlWorkAsTheManualShows(@TempDir Path directory) throws IOException {
        Path settings = directory.resolve("uid.properties");
        try (OutputStream out = Files.newOutputStream(settings)) {
            Kind.H2.fresh().settings().store(out, null);
        }
        // The modules for other Boot lines run this test too, from directories of another depth.
        Path page = java.util.stream.Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
                .map(parent -> parent.resolve("docs/migrating.md"))
                .filter(Files::exists)
                .findFirst()
                .orElseThrow();
        String beans = Files.readString(page)
                .replaceFirst("(?s).*```xml(.*?)```.*", "$1")
                .replace("classpath:uid.properties", settings.toUri().toString());
        Path xml = Files.writeString(
                directory.resolve("beans.xml"),
                "<beans xmlns='http://www.springframework.org/schema/beans'>" + beans + "</beans>");
        try (org.springframework.context.support.GenericXmlApplicationContext context =
                new org.springframework.context.support.GenericXmlApplicationContext()) {
            context.setValidating(false);
            context.load(xml.toUri().toString());
            context.refresh();
            assertThat(context.getBean("cachedUidGenerator", UidGenerator.class).getUID())
                    .isPositive();
        }
    }
}
