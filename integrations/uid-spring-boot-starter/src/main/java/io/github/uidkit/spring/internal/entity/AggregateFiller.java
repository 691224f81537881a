package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.data.relational.core.conversion.DbAction;
import org.springframework.data.relational.core.conversion.MutableAggregateChange;
import org.springframework.data.relational.core.mapping.RelationalMappingContext;
import org.springframework.data.relational.core.mapping.RelationalPersistentEntity;
import org.springframework.data.relational.core.mapping.RelationalPersistentProperty;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;
import org.springframework.data.relational.core.mapping.event.BeforeSaveCallback;
import org.springframework.util.function.SingletonSupplier;

/**
 * Fills an aggregate for Spring Data JDBC; immutable parts are replaced by copies. Keys must be set before the
 * conversion, which decides whether the database generates them. Only after it is it known that a root with a key of its
 * own is being inserted. The root's children are inserted anew on every save.
 */
final class AggregateFiller implements BeforeConvertCallback<Object>, BeforeSaveCallback<Object> {
    private final FieldValues values;
    private final Supplier<RelationalMappingContext> mapping;

    AggregateFiller(FieldValues values, ObjectProvider<RelationalMappingContext> mappings) {
        this.values = values;
        mapping = SingletonSupplier.of(
                () -> mappings.orderedStream().findFirst().orElseGet(RelationalMappingContext::new))::obtain;
    }

    @Override
    public Object onBeforeConvert(Object root) {
        return filled(root, entity(root).isNew(root));
    }

    @Override
    public Object onBeforeSave(Object root, MutableAggregateChange<Object> change) {
        List<DbAction<?>> actions = new ArrayList<>();
        change.forEachAction(actions::add);
        if (actions.stream().anyMatch(DbAction.InsertRoot.class::isInstance)) {
            return filled(root, true);
        }
        requireKey(root);
        return root;
    }

    /** Spring Data has chosen an update before any callback runs, so a key of zero cannot be filled here. */
    private void requireKey(Object root) {
        RelationalPersistentEntity<?> entity = entity(root);
        Optional<UidProperty> key = Optional.ofNullable(entity.getIdProperty()).flatMap(AggregateWalk::marked);
        if (key.isPresent()
                && key.get().isEmpty(entity.getIdentifierAccessor(root).getIdentifier())) {
            throw key.get()
                    .refuse("is empty but not null, so Spring Data JDBC would update a row and not insert one."
                            + " Start it at null, or make it a primitive long.");
        }
    }

    private RelationalPersistentEntity<?> entity(Object bean) {
        return mapping.get().getRequiredPersistentEntity(bean.getClass());
    }

    /** The root, or its copy. */
    private Object filled(Object root, boolean inserted) {
        SavingTransaction transaction = new SpringTransaction(connection -> true);
        return new AggregateWalk(
                        mapping.get(),
                        property -> !((RelationalPersistentProperty) property).isEmbedded(),
                        (property, bean) -> Optional.of(values.next(property, bean, transaction)))
                .filled(root, inserted)
                .orElse(root);
    }
}
