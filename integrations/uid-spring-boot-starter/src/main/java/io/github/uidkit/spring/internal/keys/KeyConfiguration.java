package io.github.uidkit.spring.internal.keys;

import static java.util.Objects.requireNonNull;

import com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator;
import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import io.github.uidkit.Uids;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.UidSource;
import io.github.uidkit.shardingsphere.UidKeys;
import io.github.uidkit.spring.internal.shared.Live;
import java.util.function.Supplier;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.util.ClassUtils;
import org.springframework.util.function.SingletonSupplier;

/** Connects MyBatis-Plus and ShardingSphere. Both are built before the generators, and so ask for them late. */
@Configuration(proxyBeanMethods = false)
public class KeyConfiguration {
    private static final Logger LOG = LoggerFactory.getLogger(KeyConfiguration.class);
    public static final String KEY = "uid.mybatis-plus.generator";

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator")
    static class MyBatisPlus {
        @Bean
        @Primary
        @ConditionalOnProperty(KEY)
        static Numbers uidIdentifierGenerator(Environment environment, ObjectProvider<Uids> uids) {
            Numbers numbers = new Numbers(SingletonSupplier.of(() -> uids.getObject()
                    .unstable()
                    .numbers(environment.getRequiredProperty(KEY).strip()))::obtain);
            Numbers.LIVE.add(numbers);
            return numbers;
        }

        /** A session factory that the application builds itself does not look for the bean. */
        @Bean
        @ConditionalOnProperty(KEY)
        static BeanPostProcessor uidIdentifierInstaller(ObjectProvider<Numbers> numbers) {
            return new BeanPostProcessor() {
                @Override
                public Object postProcessAfterInitialization(Object bean, String name) {
                    if (bean instanceof SqlSessionFactory factory) {
                        GlobalConfigUtils.getGlobalConfig(factory.getConfiguration())
                                .setIdentifierGenerator(numbers.getObject());
                        IdWorker.setIdentifierGenerator(numbers.getObject());
                    }
                    return bean;
                }
            };
        }

        /** A wrong name or type then shows at start, not on the first insert. */
        @Bean
        SmartInitializingSingleton uidIdentifierCheck(ObjectProvider<Numbers> numbers) {
            return () -> numbers.stream()
                    .findFirst()
                    .ifPresentOrElse(
                            given -> requireNonNull(given.generator.get()),
                            () -> LOG.info(
                                    "ASSIGN_ID and IdWorker give MyBatis-Plus's own IDs, not UidKit's. To change that, set {}.",
                                    KEY));
        }

        record Numbers(Supplier<UidSource> generator) implements IdentifierGenerator, DisposableBean {
            static final Live<Numbers> LIVE = new Live<>();

            /** {@code IdWorker} has one generator for the whole JVM. */
            @Override
            public void destroy() {
                LIVE.remove(this);
                LIVE.newest().ifPresent(IdWorker::setIdentifierGenerator);
            }

            @Override
            public Number nextId(@Nullable Object entity) {
                long id = generator.get().getUID();
                // MyBatis-Plus would cut it to 32 bits in silence. The start has not seen a mapper that was added
                // later.
                TableInfo table = id > Integer.MAX_VALUE && entity != null
                        ? TableInfoHelper.getTableInfo(entity.getClass())
                        : null;
                if (table != null
                        && table.havePK()
                        && ClassUtils.resolvePrimitiveIfNecessary(table.getKeyType()) == Integer.class) {
                    throw new UidSettingsException(
                            "The ASSIGN_ID key of " + table.getEntityType().getName() + " has 32 bits, and cannot hold "
                                    + id + ". Set " + KEY + " to a segment, or make the key a Long.");
                }
                return id;
            }
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {
                "io.github.uidkit.shardingsphere.UidKeys",
                "org.apache.shardingsphere.infra.algorithm.core.ShardingSphereAlgorithm"
            })
    static class ShardingSphere {
        @Bean
        static Link uidShardingLink(ObjectProvider<Uids> uids) {
            Link link = new Link(SingletonSupplier.of(uids::getObject)::obtain);
            Link.LIVE.add(link);
            UidKeys.use(link.uids);
            return link;
        }

        /** As a post-processor it is made before the application's beans, any of which may insert. */
        record Link(Supplier<Uids> uids) implements BeanPostProcessor, DisposableBean {
            static final Live<Link> LIVE = new Live<>();

            @Override
            public void destroy() {
                LIVE.remove(this);
                UidKeys.use(LIVE.newest().map(Link::uids).orElse(null));
            }
        }
    }
}
