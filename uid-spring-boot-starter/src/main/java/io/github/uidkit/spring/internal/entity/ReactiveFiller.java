package io.github.uidkit.spring.internal.entity;

import java.util.Optional;
import java.util.function.Supplier;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.sql.SqlIdentifier;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;

/** Fills a new entity for Spring Data R2DBC, without blocking its event loop. An immutable one is replaced by a copy. */
final class ReactiveFiller implements BeforeConvertCallback<Object> {
    private final FieldValues values;
    private final Supplier<R2dbcMappingContext> mapping;

    ReactiveFiller(FieldValues values, ObjectProvider<R2dbcMappingContext> mappings) {
        this.values = values;
        mapping = SingletonSupplier.of(() -> mappings.getIfUnique(R2dbcMappingContext::new))::obtain;
    }

    @Override
    public Publisher<Object> onBeforeConvert(Object bean, SqlIdentifier table) {
        if (UidProperty.of(bean.getClass()).isEmpty()) {
            return Mono.just(bean);
        }
        RelationalPersistentEntity<?> entity = mapping.get().getRequiredPersistentEntity(bean.getClass());
        PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(bean);
        Mono<Void> filled = Mono.empty();
        for (RelationalPersistentProperty property : entity) {
            Optional<UidProperty> empty = AggregateFiller.marked(property)
                    .filter(each -> entity.isNew(bean) && each.isEmpty(accessor.getProperty(property)));
            if (empty.isPresent()) {
                filled = filled.then(Mono.fromFuture(() -> values.nextAsync(empty.get()))
                        .doOnNext(value -> accessor.setProperty(property, value))
                        .then());
            }
        }
        return filled.then(Mono.fromSupplier(accessor::getBean));
    }
}
