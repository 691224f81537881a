package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.internal.field.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.event.service.spi.EventListenerRegistry;
import org.hibernate.event.spi.EventSource;
import org.hibernate.event.spi.EventType;
import org.hibernate.event.spi.MergeContext;
import org.hibernate.event.spi.MergeEvent;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.event.spi.PersistContext;
import org.hibernate.event.spi.PersistEvent;
import org.hibernate.event.spi.PersistEventListener;
import org.hibernate.proxy.HibernateProxy;
import org.jspecify.annotations.Nullable;

/**
 * Fills a new entity before Hibernate looks at it. {@link HibernateFiller} alone would fill a field that is no key only at
 * the flush, after validation, and never one that Hibernate reaches through its getter.
 *
 * <p>A merge saves a copy. The original is filled only for as long as Hibernate copies from it, since a second merge of it
 * would otherwise store the same numbers again.
 */
final class PersistFiller implements PersistEventListener, MergeEventListener {
    private final MappedUnit unit;

    /** The merges that are under way. One that fails is forgotten with its event. */
    private final Map<MergeEvent, List<Change>> merges = Collections.synchronizedMap(new WeakHashMap<>());

    private record Change(
            Slot slot, @Nullable Object before, @Nullable Object after) {}

    PersistFiller(MappedUnit unit) {
        this.unit = unit;
    }

    void install(SessionFactoryImplementor factory) {
        EventListenerRegistry listeners = factory.getEventEngine().getListenerRegistry();
        listeners.getEventListenerGroup(EventType.PERSIST).prependListener(this);
        listeners.getEventListenerGroup(EventType.PERSIST_ONFLUSH).prependListener(this);
        listeners.getEventListenerGroup(EventType.MERGE).prependListener(this);
        listeners.getEventListenerGroup(EventType.MERGE).appendListener(new AfterMerge());
    }

    @Override
    public void onPersist(PersistEvent event) {
        fill(event.getObject(), emptySlots(event.getObject(), event.getSession()), event.getSession());
    }

    @Override
    public void onPersist(PersistEvent event, PersistContext context) {
        onPersist(event);
    }

    @Override
    public void onMerge(MergeEvent event) {
        List<Slot> empty = emptySlots(event.getOriginal(), event.getSession());
        Object entity = event.getOriginal();
        if (!empty.isEmpty()
                && (empty.stream().anyMatch(slot -> unit.isGeneratedKey(entity, slot.property()))
                        || !isStored(event))) {
            merges.put(event, fill(entity, empty, event.getSession()));
        }
    }

    /** A cascade can reach one entity several times, and only the first copies it. */
    @Override
    public void onMerge(MergeEvent event, MergeContext context) {
        if (!context.isOperatedOn(event.getOriginal())) {
            onMerge(event);
        }
    }

    /** The merge would load the entity anyway, so this costs a query only for a new one that brings its own key. */
    private static boolean isStored(MergeEvent event) {
        Object entity = event.getOriginal();
        EventSource session = event.getSession();
        Object key = session.getEntityPersister(event.getEntityName(), entity).getIdentifier(entity, session);
        return key != null && session.find(entity.getClass(), key) != null;
    }

    /** None for an entity that the session has already. */
    private static List<Slot> emptySlots(Object entity, EventSource session) {
        return entity instanceof HibernateProxy
                        || session.getPersistenceContextInternal().getEntry(entity) != null
                ? List.of()
                : Slot.in(entity).stream().filter(Slot::isEmpty).toList();
    }

    /** A key that Hibernate generates is left to it, and made null, since any other value makes the entity look stored. */
    private List<Change> fill(Object entity, List<Slot> empty, EventSource session) {
        List<Change> changes = new ArrayList<>();
        for (Slot slot : empty) {
            Object before = slot.read();
            if (slot.owner().getClass().isRecord()) {
                // It is a part of a key, which Hibernate replaces as a whole.
                continue;
            }
            if (!unit.isGeneratedKey(entity, slot.property())) {
                slot.fill(unit.values(), new HibernateTransaction(session));
            } else if (!slot.property().type().isPrimitive()) {
                slot.write(null);
            }
            changes.add(new Change(slot, before, slot.read()));
        }
        return changes;
    }

    /** Leaves the original as it came, and has a rollback take a gap-free number out of the copy. */
    private final class AfterMerge implements MergeEventListener {
        @Override
        public void onMerge(MergeEvent event) {
            for (Change change : Objects.requireNonNullElse(merges.remove(event), List.<Change>of())) {
                change.slot.write(change.before);
                if (change.after != null && unit.values().isGapFree(change.slot.property())) {
                    Slot.in(event.getResult()).stream()
                            .filter(copy ->
                                    copy.property().equals(change.slot.property()) && change.after.equals(copy.read()))
                            .forEach(copy -> new HibernateTransaction(event.getSession())
                                    .onRollback(() -> copy.write(change.before)));
                }
            }
        }

        @Override
        public void onMerge(MergeEvent event, MergeContext context) {
            onMerge(event);
        }
    }
}
