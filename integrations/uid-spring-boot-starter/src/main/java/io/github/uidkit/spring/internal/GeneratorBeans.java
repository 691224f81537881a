package io.github.uidkit.spring.internal;

import io.github.uidkit.Uids;
import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.generator.UuidGenerator;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.internal.settings.SettingName;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.support.AutowireCandidateQualifier;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.util.ClassUtils;

/**
 * Declares a bean for each generator, with its name as the qualifier. The beans' own names have a prefix, so that a
 * generator called {@code orders} does not clash with a repository.
 */
final class GeneratorBeans implements ImportBeanDefinitionRegistrar {
    private static final String PREFIX = "uid.generators.";
    private static final String DEFAULT_NAME = "default";
    static final String DEFAULT = PREFIX + DEFAULT_NAME;
    private static final Pattern KEY = Pattern.compile("(?is)uid\\.(?:generators\\.([^.]+)\\.)?(.*)");

    /** Before Spring 6.2 a bean cannot step back, so the one that should win steps forward. */
    private static final boolean HAS_FALLBACK =
            ClassUtils.hasMethod(RootBeanDefinition.class, "setFallback", boolean.class);

    private final ConfigurableEnvironment environment;
    private final ListableBeanFactory beans;

    GeneratorBeans(Environment environment, BeanFactory beans) {
        this.environment = (ConfigurableEnvironment) environment;
        this.beans = (ListableBeanFactory) beans;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        String[] uids = beans.getBeanNamesForType(Uids.class, true, false);
        if (uids.length != 1) {
            return;
        }
        types().forEach((name, type) -> {
            RootBeanDefinition bean = definition(type);
            boolean isDefault = name.equals(DEFAULT_NAME);
            List<String> own = Stream.of(beans.getBeanNamesForType(bean.getResolvableType(), true, false))
                    .filter(other -> !other.startsWith(PREFIX))
                    .toList();
            if (isDefault && !own.isEmpty()) {
                return;
            }
            bean.setFactoryBeanName("uidGeneratorStart");
            bean.getConstructorArgumentValues().addIndexedArgumentValue(0, name);
            bean.addQualifier(new AutowireCandidateQualifier(Qualifier.class, name));
            if (HAS_FALLBACK) {
                bean.setFallback(!isDefault);
            } else if (own.size() == 1 && registry.containsBeanDefinition(own.get(0))) {
                registry.getBeanDefinition(own.get(0)).setPrimary(true);
            } else {
                bean.setPrimary(isDefault);
            }
            bean.setLazyInit(true);
            registry.registerBeanDefinition(PREFIX + name, bean);
        });
    }

    /** Each generator's type, by its name as the weakest source spells it; {@code default} comes first. */
    private Map<String, String> types() {
        Map<String, String> spellings = new HashMap<>(Map.of(DEFAULT_NAME, DEFAULT_NAME));
        Map<String, String> types = new LinkedHashMap<>(Map.of(DEFAULT_NAME, ""));
        for (Properties layer : EnvironmentKeys.read(environment)) {
            for (String key : layer.stringPropertyNames()) {
                Matcher parts = KEY.matcher(key);
                if (parts.matches()) {
                    String written = Objects.requireNonNullElse(parts.group(1), DEFAULT_NAME);
                    String name = spellings.computeIfAbsent(SettingName.fold(written), unused -> written);
                    types.putIfAbsent(name, "");
                    if (SettingName.fold(parts.group(2)).equals(SettingName.TYPE.text())) {
                        types.put(name, SettingName.fold(new Setting(key, layer.getProperty(key), 0).value()));
                    }
                }
            }
        }
        return types;
    }

    /** A type that core does not know stops the start when {@code Uids} is built. */
    private static RootBeanDefinition definition(String type) {
        return switch (type) {
            case "segment", "counter" -> definition(UidCounter.class, "counter");
            case "serial" -> definition(SerialGenerator.class, "serial");
            case "uuid" -> definition(UuidGenerator.class, "uuids");
            default -> definition(UidGenerator.class, "generator");
        };
    }

    private static RootBeanDefinition definition(Class<?> type, String method) {
        RootBeanDefinition bean = new RootBeanDefinition();
        bean.setTargetType(type);
        bean.setFactoryMethodName(method);
        return bean;
    }
}
