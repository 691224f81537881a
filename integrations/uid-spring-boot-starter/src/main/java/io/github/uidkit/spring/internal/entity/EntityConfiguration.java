package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidGenerator;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import java.util.Optional;
import org.springframework.beans.factory.BeanCreationNotAllowedException;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;
import org.springframework.util.function.SingletonSupplier;

/** Connects {@code @Uid} to the libraries that are present. Hibernate finds its filler through the annotation. */
@Configuration(proxyBeanMethods = false)
@org.springframework.context.annotation.Import(MongoConfiguration.class)
public class EntityConfiguration {
    static final String MONGO = "org.springframework.data.mongodb.core.mapping.event.BeforeConvertCallback";

    static final String RELATIONAL = "org.springframework.data.relational.core.mapping.event.BeforeConvertCallback";

    @Bean
    static EntityAudit uidEntityAudit() {
        return new EntityAudit();
    }

    @Bean
    FieldValues uidFieldValues(ObjectProvider<Uids> uids, ObjectProvider<UidGenerator> generator) {
        return new FieldValues(SingletonSupplier.of(uids::getObject)::obtain, () -> {
            try {
                return Optional.ofNullable(generator.getIfUnique());
            } catch (BeanCreationNotAllowedException closing) {
                // Only the starter's own bean is made so late.
                return Optional.empty();
            }
        });
    }

    /** The values themselves are not disposable, so Spring can still hand them out while other beans close. */
    @Bean
    org.springframework.beans.factory.DisposableBean uidFieldValuesCloser(FieldValues values) {
        return values::close;
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.apache.ibatis.session.SqlSessionFactory")
    static class MyBatis {
        @Bean
        static MyBatisFiller.Installer uidMyBatisInstaller(ObjectProvider<FieldValues> values) {
            return new MyBatisFiller.Installer(values);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback")
    static class SpringDataR2dbc {
        @Bean
        ReactiveFiller uidReactiveFiller(FieldValues values, ObjectProvider<R2dbcMappingContext> mapping) {
            return new ReactiveFiller(values, mapping);
        }

        /** A generator's first use would otherwise start it on an event loop. */
        @Bean
        SmartInitializingSingleton uidReactiveCheck(FieldValues values, ObjectProvider<R2dbcMappingContext> mappings) {
            return () -> mappings.forEach(
                    mapping -> mapping.getPersistentEntities().forEach(entity -> values.start(entity.getType())));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {
                "org.springframework.data.repository.core.support.RepositoryFactoryCustomizer",
                "org.springframework.transaction.PlatformTransactionManager"
            })
    static class Repositories {
        @Bean
        static RepositoryLists uidRepositoryLists(ObjectProvider<FieldValues> values) {
            return new RepositoryLists(values);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = RELATIONAL)
    static class SpringDataJdbc {
        @Bean
        AggregateFiller uidAggregateFiller(FieldValues values, ObjectProvider<RelationalMappingContext> mapping) {
            return new AggregateFiller(values, mapping);
        }
    }
}
