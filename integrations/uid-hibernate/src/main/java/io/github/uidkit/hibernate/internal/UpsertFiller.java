package io.github.uidkit.hibernate.internal;

import io.github.uidkit.counter.SerialGenerator;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.Slot;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.List;
import java.util.Objects;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.PreUpsertEvent;
import org.hibernate.event.spi.PreUpsertEventListener;

/** Fills the empty fields of an entity for {@code StatelessSession.upsert}, which calls no generator. */
record UpsertFiller(MappedUnit unit) implements PreUpsertEventListener, SavingTransaction {

    static void install(SessionFactoryImplementor factory, MappedUnit unit) {
        factory.getEventEngine()
                .getListenerRegistry()
                .getEventListenerGroup(EventType.PRE_UPSERT)
                .prependListener(new UpsertFiller(unit));
    }

    /** Hibernate has read the entity's state already, so what is filled is copied into that too. */
    @Override
    public boolean onPreUpsert(PreUpsertEvent event) {
        Object entity = event.getEntity();
        for (Slot slot : Slot.in(entity)) {
            if (slot.isEmpty() && !unit.isGeneratedKey(entity, slot.property())) {
                Object[] before = event.getPersister().getValues(entity);
                slot.fill(unit.values(), this);
                Object[] after = event.getPersister().getValues(entity);
                for (int i = 0; i < after.length; i++) {
                    if (!Objects.equals(before[i], after[i])) {
                        event.getState()[i] = after[i];
                    }
                }
            }
        }
        return false;
    }

    @Override
    public List<String> take(SerialGenerator series, String key, int count, UidProperty property) {
        throw property.refuse(
                "is gap-free, and an upsert might replace the number of a stored row, which would leave a gap. Call insert, or set the field first.");
    }

    @Override
    public void onRollback(Runnable undo) {}
}
