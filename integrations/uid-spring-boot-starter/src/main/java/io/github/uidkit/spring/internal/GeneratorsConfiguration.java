package io.github.uidkit.spring.internal;

import io.github.uidkit.Uids;
import io.github.uidkit.spring.internal.columns.ApplicationFields;
import io.github.uidkit.spring.internal.entity.EntityConfiguration;
import io.github.uidkit.spring.internal.keys.KeyConfiguration;
import io.github.uidkit.spring.internal.monitor.MonitorConfiguration;
import io.github.uidkit.worker.WorkerIdAssigner;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;

/** Starts the generators with the application. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnProperty(name = "uid.enabled", matchIfMissing = true)
@Import({
    GeneratorBeans.class,
    EntityConfiguration.class,
    KeyConfiguration.class,
    MonitorConfiguration.class,
    WebAutoConfiguration.class
})
class GeneratorsConfiguration {

    @Bean
    static GeneratorStart uidGeneratorStart(ConfigurableListableBeanFactory beans, Environment environment) {
        String assigner = environment.getProperty(KeyConfiguration.KEY);
        return new GeneratorStart(beans, new ApplicationFields(beans, assigner == null ? null : assigner.strip()));
    }

    /** Spring closes beans after it has stopped the web server, so requests that are draining still get IDs. */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    @DependsOnDatabaseInitialization
    Uids uids(
            ConfigurableEnvironment environment,
            ObjectProvider<DataSource> dataSources,
            ObjectProvider<WorkerIdAssigner> assigner,
            GeneratorStart start,
            ConfigurableListableBeanFactory beans) {
        List<Properties> layers = EnvironmentKeys.read(environment);
        Uids.Builder builder = Uids.builder().startOnFirstUse().filledFields(start::fields);
        layers.forEach(builder::properties);
        assigner.ifAvailable(builder::workerIdAssigner);
        // Even with a store elsewhere, the generators look at the database before they start.
        dataSources.ifUnique(source -> builder.dataSource(FormerCopy.beside(source, environment)));
        // An application that brings its own generator and asks for no other need not have a store.
        boolean configured = layers.stream()
                .flatMap(layer -> layer.stringPropertyNames().stream())
                .anyMatch(key -> !key.equals(EnvironmentKeys.WHEN_EMPTIED));
        if (configured || beans.containsBean(GeneratorBeans.DEFAULT)) {
            start.startWithContext();
        }
        return builder.build();
    }

    /** The start comes first, since the closing order makes every bean look as if it needed the generators. */
    @Bean
    static SmartInitializingSingleton uidLifecycle(GeneratorStart start, ConfigurableListableBeanFactory beans) {
        return () -> {
            start.contextIsReady();
            orderClosing(beans);
        };
    }

    /**
     * Any bean may insert while it is being destroyed, through a repository that does not show that it needs generators.
     * So every bean is made to close before them, except those that they need themselves. A lifecycle phase cannot do
     * this, because Spring stops every phase before it destroys the first bean.
     */
    private static void orderClosing(ConfigurableListableBeanFactory beans) {
        List<String> last = new ArrayList<>(List.of(beans.getBeanNamesForType(Uids.class, false, false)));
        last.add("uidFieldValuesCloser");
        List<String> needed = new ArrayList<>(last);
        for (int i = 0; i < needed.size(); i++) {
            Stream.of(beans.getDependenciesForBean(needed.get(i)))
                    .filter(name -> !needed.contains(name))
                    .forEach(needed::add);
        }
        for (String name : beans.getBeanDefinitionNames()) {
            // A data source is looked up late, so the generators' need of it does not show.
            if (beans.containsSingleton(name)
                    && !needed.contains(name)
                    && !name.matches("uid[A-Z.].*")
                    && !(beans.getSingleton(name) instanceof DataSource)) {
                last.forEach(generators -> beans.registerDependentBean(generators, name));
            }
        }
    }
}
