package io.github.uidkit.hibernate.internal;

import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.Fills;
import io.github.uidkit.hibernate.internal.field.Host;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import io.github.uidkit.unstable.FilledField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.hibernate.SessionFactory;
import org.hibernate.SessionFactoryObserver;
import org.hibernate.boot.Metadata;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.resource.beans.spi.ManagedBeanRegistry;
import org.jspecify.annotations.Nullable;

/** One {@code SessionFactory} that has annotated fields: where they are stored, and where their values come from. */
public final class MappedUnit {
    /** By the factory's UUID, which a proxy of the factory gives too. */
    private static final Map<String, MappedUnit> OPEN = new ConcurrentHashMap<>();

    private final SessionFactoryImplementor factory;
    private final Map<Class<?>, List<MappedField>> fields;
    private final UidProperty anyProperty;
    private final Supplier<Host> host;
    private final Optional<OwnGenerators> own;
    private volatile @Nullable FieldValues values;

    private MappedUnit(SessionFactoryImplementor factory, Map<Class<?>, List<MappedField>> fields) {
        this.factory = factory;
        this.fields = fields;
        List<UidProperty> all = fields.values().stream()
                .flatMap(List::stream)
                .map(MappedField::property)
                .toList();
        anyProperty = all.get(0);
        Optional<Supplier<Host>> container = findContainer(all);
        own = container.isPresent() ? Optional.empty() : Optional.of(new OwnGenerators(factory, settings()));
        host = container.orElse(own::orElseThrow);
    }

    /** Reads the mapping once the factory is complete. Hibernate has by then made the tables, if it was told to. */
    static void follow(Metadata metadata, SessionFactoryImplementor factory) {
        factory.addObserver(new Lifecycle(metadata, factory));
    }

    /** Empty if the factory has no annotated field, or is closed. */
    public static Optional<MappedUnit> of(SessionFactoryImplementor factory) {
        return Optional.ofNullable(OPEN.get(factory.getUuid()));
    }

    /** The container whose generators are to be used, if there is one. A bean is asked for only when a value is needed. */
    private Optional<Supplier<Host>> findContainer(List<UidProperty> properties) {
        if (settings().get(Host.PROPERTY) instanceof Host given) {
            return Optional.of(() -> given);
        }
        return properties.stream()
                .map(property ->
                        property.annotation().getAnnotation(Fills.class).host())
                .filter(bean -> bean != Host.class)
                .findFirst()
                .map(bean -> () -> factory.getServiceRegistry()
                        .requireService(ManagedBeanRegistry.class)
                        .getBean(bean)
                        .getBeanInstance());
    }

    private Map<String, Object> settings() {
        return factory.getServiceRegistry()
                .requireService(ConfigurationService.class)
                .getSettings();
    }

    FieldValues values() {
        FieldValues found = values;
        if (found == null) {
            found = host.get()
                    .values()
                    .orElseThrow(
                            () -> anyProperty.refuse(
                                    "cannot reach the generators, since uid.enabled is false or this EntityManagerFactory does not know Spring's beans."
                                            + " For the second, set its property hibernate.resource.beans.container to a SpringBeanContainer."));
            values = found;
        }
        return found;
    }

    /** The pool that Hibernate uses, if it uses one {@code DataSource}. */
    public Optional<DataSource> pool() {
        return ProvidedConnections.poolOf(factory);
    }

    /**
     * The fields, for the generators. This refuses one that can never be filled.
     *
     * @param database null if this is the application's main database
     */
    public List<FilledField> describe(FieldValues from, @Nullable DataSource database) {
        List<FilledField> described = new ArrayList<>();
        fields.forEach((type, mapped) -> {
            UidProperty.of(type)
                    .forEach(property -> from.describe(type, property, null).ifPresent(described::add));
            for (MappedField field : mapped) {
                FilledField.Column column = field.table().isEmpty()
                        ? null
                        : new FilledField.Column(field.table(), field.column(), database);
                from.describe(field.owner(), field.property(), column).ifPresent(described::add);
            }
        });
        return described;
    }

    List<MappedField> fieldsOf(Class<?> entity) {
        return fields.getOrDefault(entity, List.of());
    }

    /** Whether a property is an entity's key, or a part of it, for which Hibernate calls the generator by itself. */
    boolean isGeneratedKey(Object entity, UidProperty property) {
        return fieldsOf(entity.getClass()).stream()
                .anyMatch(field -> field.isKey()
                        && field.isGenerated()
                        && field.property().name().equals(property.name())
                        && property.annotated().getDeclaringClass().isAssignableFrom(field.owner()));
    }

    @SuppressWarnings("serial") // Hibernate's observers are serializable in name only.
    private static final class Lifecycle implements SessionFactoryObserver {
        private final SessionFactoryImplementor factory;
        private @Nullable Metadata metadata;

        Lifecycle(Metadata metadata, SessionFactoryImplementor factory) {
            this.metadata = metadata;
            this.factory = factory;
        }

        @Override
        public void sessionFactoryCreated(SessionFactory created) {
            Map<Class<?>, List<MappedField>> fields = new LinkedHashMap<>();
            for (PersistentClass entity : Objects.requireNonNull(metadata).getEntityBindings()) {
                if (entity.hasPojoRepresentation()) {
                    fields.put(
                            entity.getMappedClass(),
                            MappingReader.read(entity, factory.getSqlStringGenerationContext()));
                }
            }
            // The mapping is large, and Hibernate itself lets go of it.
            metadata = null;
            if (fields.values().stream().allMatch(List::isEmpty)) {
                return;
            }
            MappedUnit unit = new MappedUnit(factory, fields);
            OPEN.put(factory.getUuid(), unit);
            new PersistFiller(unit).install(factory);
            HqlInserts.install(factory, unit);
            if (ClientLibrary.isPresent("org.hibernate.event.spi.PreUpsertEventListener")) {
                UpsertFiller.install(factory, unit);
            }
            unit.own.ifPresent(generators -> generators.start(unit));
        }

        /** The generators close first, since they give back what they hold through Hibernate's connections. */
        @Override
        public void sessionFactoryClosing(SessionFactory closing) {
            Optional.ofNullable(OPEN.remove(factory.getUuid()))
                    .flatMap(unit -> unit.own)
                    .ifPresent(OwnGenerators::close);
        }
    }
}
