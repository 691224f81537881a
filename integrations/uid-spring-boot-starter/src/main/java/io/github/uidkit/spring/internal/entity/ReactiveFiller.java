package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import org.reactivestreams.Publisher;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.r2dbc.mapping.R2dbcMappingContext;
import org.springframework.data.r2dbc.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.sql.SqlIdentifier;
import org.springframework.util.function.SingletonSupplier;
import reactor.core.publisher.Mono;

/** Fills a new entity for Spring Data R2DBC, without blocking its event loop. An immutable one is replaced by a copy. */
final class ReactiveFiller implements BeforeConvertCallback<Object> {
    private final DocumentFiller filler;

    ReactiveFiller(FieldValues values, ObjectProvider<R2dbcMappingContext> mappings) {
        filler = new DocumentFiller(
                values, SingletonSupplier.of(() -> mappings.getIfUnique(R2dbcMappingContext::new))::obtain);
    }

    @Override
    public Publisher<Object> onBeforeConvert(Object bean, SqlIdentifier table) {
        return Mono.fromFuture(() -> filler.fillAsync(bean));
    }
}
