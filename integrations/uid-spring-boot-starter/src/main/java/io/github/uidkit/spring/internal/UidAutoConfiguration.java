package io.github.uidkit.spring.internal;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.spring.internal.columns.PersistenceUnits;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** The starter's entry. */
@AutoConfiguration(beforeName = "com.baomidou.mybatisplus.autoconfigure.IdentifierGeneratorAutoConfiguration")
@Import(GeneratorsConfiguration.class)
class UidAutoConfiguration {

    /** This stays on under {@code uid.enabled=false}, since without it Hibernate would start generators of its own. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = {
                "org.hibernate.generator.BeforeExecutionGenerator",
                "org.springframework.orm.jpa.AbstractEntityManagerFactoryBean"
            })
    static class Hibernate {
        @Bean
        static PersistenceUnits uidPersistenceUnits(ObjectProvider<FieldValues> values) {
            return new PersistenceUnits(values);
        }
    }
}
