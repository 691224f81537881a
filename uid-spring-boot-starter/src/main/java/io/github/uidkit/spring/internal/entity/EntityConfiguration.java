package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.Uids;
import io.github.uidkit.generator.UidGenerator;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.metamodel.ManagedType;
import java.util.Objects;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;

/** Connects {@code @Uid} to the libraries that are present. Hibernate finds its filler through the annotation. */
@Configuration(proxyBeanMethods = false)
public class EntityConfiguration {

    @Bean
    FieldValues uidFieldValues(ObjectProvider<Uids> uids, ObjectProvider<UidGenerator> generator) {
        return new FieldValues(uids, generator);
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.hibernate.Session")
    static class Hibernate {
        /** A wrong name or type then shows at start, not on the first insert. */
        @Bean
        SmartInitializingSingleton uidEntityCheck(FieldValues values, ObjectProvider<EntityManagerFactory> factories) {
            return () -> factories.stream()
                    .flatMap(factory -> factory.getMetamodel().getManagedTypes().stream())
                    .map(ManagedType::getJavaType)
                    .filter(Objects::nonNull)
                    .forEach(values::check);
        }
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
    @ConditionalOnClass(name = "org.springframework.data.relational.core.mapping.event.BeforeConvertCallback")
    static class SpringDataJdbc {
        @Bean
        AggregateFiller uidAggregateFiller(FieldValues values, ObjectProvider<RelationalMappingContext> mapping) {
            return new AggregateFiller(values, mapping);
        }
    }
}
