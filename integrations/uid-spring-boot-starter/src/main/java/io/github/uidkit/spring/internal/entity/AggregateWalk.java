package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.core.CollectionFactory;
import org.springframework.data.mapping.PersistentEntity;
import org.springframework.data.mapping.PersistentProperty;
import org.springframework.data.mapping.PersistentPropertyAccessor;
import org.springframework.data.mapping.context.MappingContext;

/**
 * Fills the empty fields of a Spring Data entity, and of the parts that are saved with it. An immutable entity or part is
 * replaced by a copy. Each method returns the object or its copy, or is empty if nothing in it was filled.
 *
 * @param isInsertedAnew whether a property's parts are inserted even when their owner is only updated
 * @param next the value for a property of an object; empty to leave it
 */
record AggregateWalk(
        MappingContext<?, ?> mapping,
        Predicate<PersistentProperty<?>> isInsertedAnew,
        BiFunction<UidProperty, Object, Optional<Object>> next) {
    static Optional<UidProperty> marked(PersistentProperty<?> property) {
        return UidProperty.of(property.getOwner().getType()).stream()
                .filter(each -> each.name().equals(property.getName()))
                .findFirst();
    }

    Optional<Object> filled(Object bean, boolean inserted) {
        PersistentEntity<?, ?> entity = mapping.getPersistentEntity(bean.getClass());
        if (entity == null) {
            return Optional.empty();
        }
        PersistentPropertyAccessor<Object> accessor = entity.getPropertyAccessor(bean);
        boolean changed = false;
        for (PersistentProperty<?> property : entity) {
            Optional<UidProperty> marked = marked(property);
            Optional<Object> value = Optional.empty();
            if (marked.isPresent()) {
                value = marked.filter(each -> inserted && each.isEmpty(accessor.getProperty(property)))
                        .flatMap(each -> next.apply(each, accessor.getBean()));
            } else if (property.isEntity() && !property.isAssociation()) {
                value = filledPart(accessor.getProperty(property), inserted || isInsertedAnew.test(property));
            }
            value.ifPresent(each -> accessor.setProperty(property, each));
            changed |= value.isPresent();
        }
        return changed ? Optional.of(accessor.getBean()) : Optional.empty();
    }

    private Optional<Object> filledPart(@Nullable Object part, boolean inserted) {
        if (part instanceof Map<?, ?> map) {
            return filledAll(map.values()).map(all -> {
                Map<Object, Object> copy = CollectionFactory.createApproximateMap(map, map.size());
                Iterator<Object> each = all.iterator();
                map.keySet().forEach(key -> copy.put(key, each.next()));
                return copy;
            });
        }
        if (part instanceof Collection<?> collection) {
            return filledAll(collection).map(all -> {
                Collection<Object> copy = CollectionFactory.createApproximateCollection(collection, all.size());
                copy.addAll(all);
                return copy;
            });
        }
        if (part instanceof Object[] array) {
            return filledAll(Arrays.asList(array)).map(all -> all.toArray(array.clone()));
        }
        return part == null || part.getClass().isArray() ? Optional.empty() : filled(part, inserted);
    }

    private Optional<List<Object>> filledAll(Collection<?> children) {
        List<Object> all = new ArrayList<>();
        boolean changed = false;
        for (Object child : children) {
            Optional<Object> filled = filledPart(child, true);
            all.add(filled.orElse(child));
            changed |= filled.isPresent();
        }
        return changed ? Optional.of(all) : Optional.empty();
    }
}
