package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.springframework.data.mapping.context.MappingContext;

/**
 * Fills an entity for Spring Data MongoDB or R2DBC. Neither tells a callback whether it inserts or updates, and an entity
 * that brings its own key looks stored. So every save fills the fields that are empty.
 */
record DocumentFiller(FieldValues values, Supplier<? extends MappingContext<?, ?>> mapping) {
    Object fill(Object bean) {
        return walk(bean, (property, owner) -> Optional.of(values.next(property, owner, SavingTransaction.NONE)));
    }

    /** The same without blocking: one walk asks for the values, and a second sets them once all have come. */
    CompletableFuture<Object> fillAsync(Object bean) {
        Queue<CompletableFuture<Object>> asked = new ArrayDeque<>();
        walk(bean, (property, owner) -> {
            asked.add(values.nextAsync(property, owner));
            return Optional.empty();
        });
        return asked.isEmpty()
                ? CompletableFuture.completedFuture(bean)
                : CompletableFuture.allOf(asked.toArray(CompletableFuture<?>[]::new))
                        .thenApply(all -> walk(
                                bean,
                                (property, owner) -> Optional.of(asked.remove().join())));
    }

    private Object walk(Object bean, BiFunction<UidProperty, Object, Optional<Object>> next) {
        return new AggregateWalk(mapping.get(), property -> true, next)
                .filled(bean, true)
                .orElse(bean);
    }
}
