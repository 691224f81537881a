package io.github.uidkit.spring.internal;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.settings.SettingName;
import io.github.uidkit.spring.internal.columns.ApplicationFields;
import io.github.uidkit.unstable.FilledField;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/**
 * Decides when the generators start. A start needs the frameworks' finished mappings, but a mapping may itself need a generator, as
 * for an entity listener. So nothing starts merely by being injected before the mappings are known. It starts at its first call, or
 * else once the context has made its beans.
 */
final class GeneratorStart {
    private final ConfigurableListableBeanFactory beans;
    private final ApplicationFields fields;
    private volatile boolean injected;
    private volatile boolean startsWithContext;

    GeneratorStart(ConfigurableListableBeanFactory beans, ApplicationFields fields) {
        this.beans = beans;
        this.fields = fields;
    }

    /** The fields that the starter's generators fill. An application may bring its own {@code default}. */
    List<FilledField> fields() {
        boolean defaultIsOurs = beans.containsBean(GeneratorBeans.DEFAULT);
        return fields.get().stream()
                .filter(field ->
                        defaultIsOurs || !SettingName.fold(field.generator()).equals("default"))
                .toList();
    }

    /** Says that the {@code Uids} is the starter's, and is needed. */
    void startWithContext() {
        startsWithContext = true;
    }

    /** Checks the fields, and starts the generators unless nothing shows a need of them. They then start on first use. */
    void contextIsReady() {
        boolean fills = !fields().isEmpty();
        boolean isTaken = injected
                || beans.containsBean("uidIdentifierGenerator")
                || beans.containsBean("uidShardingLink")
                || Stream.of(beans.getBeanNamesForType(Uids.class, false, false))
                        .anyMatch(name -> beans.getDependentBeans(name).length > 0);
        if (startsWithContext && (fills || isTaken)) {
            beans.getBean(Uids.class).unstable().start();
        }
    }

    UidGenerator generator(String name) {
        return bean(UidGenerator.class, uids -> uids.generator(name));
    }

    UidCounter counter(String name) {
        return bean(UidCounter.class, uids -> uids.counter(name));
    }

    SerialGenerator serial(String name) {
        return bean(SerialGenerator.class, uids -> uids.serial(name));
    }

    UuidGenerator uuids(String name) {
        return bean(UuidGenerator.class, uids -> uids.uuids(name));
    }

    private <T> T bean(Class<T> type, Function<Uids, T> generator) {
        injected = true;
        Uids uids = beans.getBean(Uids.class);
        return fields.areKnown() ? generator.apply(uids) : standIn(type, () -> generator.apply(uids));
    }

    /** Spring calls the methods of {@code Object} on any bean, and those must not start the generator. */
    private static <T> T standIn(Class<T> type, Supplier<T> generator) {
        AtomicReference<T> started = new AtomicReference<>();
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (method.getDeclaringClass() == Object.class) {
                        return method.getName().equals("equals")
                                ? proxy == arguments[0]
                                : method.invoke(generator, arguments);
                    }
                    if (started.get() == null) {
                        started.set(generator.get());
                    }
                    try {
                        return method.invoke(started.get(), arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getTargetException();
                    }
                }));
    }
}
