package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.mapping.event.BeforeConvertCallback;
import org.springframework.data.mongodb.core.mapping.event.ReactiveBeforeConvertCallback;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;

/** Connects {@code @Uid} to Spring Data MongoDB. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = EntityConfiguration.MONGO)
class MongoConfiguration {
    private static DocumentFiller filler(FieldValues values, ObjectProvider<MongoMappingContext> mappings) {
        return new DocumentFiller(
                values, SingletonSupplier.of(() -> mappings.getIfUnique(MongoMappingContext::new))::obtain);
    }

    @Bean
    Blocking uidMongoFiller(FieldValues values, ObjectProvider<MongoMappingContext> mappings) {
        return new Blocking(filler(values, mappings));
    }

    record Blocking(DocumentFiller filler) implements BeforeConvertCallback<Object> {
        @Override
        public Object onBeforeConvert(Object document, String collection) {
            return filler.fill(document);
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = {EntityConfiguration.MONGO, "reactor.core.publisher.Mono"})
    static class WithReactor {
        @Bean
        Reactive uidReactiveMongoFiller(FieldValues values, ObjectProvider<MongoMappingContext> mappings) {
            return new Reactive(filler(values, mappings));
        }
    }

    record Reactive(DocumentFiller filler) implements ReactiveBeforeConvertCallback<Object> {
        @Override
        public Publisher<Object> onBeforeConvert(Object document, String collection) {
            return Mono.fromFuture(() -> filler.fillAsync(document));
        }
    }
}
