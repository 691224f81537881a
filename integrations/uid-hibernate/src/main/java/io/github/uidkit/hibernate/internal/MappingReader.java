package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.boot.model.relational.SqlStringGenerationContext;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.DenormalizedTable;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.Value;

/** Finds one entity's annotated properties in Hibernate's finished mapping, and refuses those that nothing could fill. */
final class MappingReader {
    private final PersistentClass entity;
    private final SqlStringGenerationContext sql;
    private final List<MappedField> found = new ArrayList<>();

    private MappingReader(PersistentClass entity, SqlStringGenerationContext sql) {
        this.entity = entity;
        this.sql = sql;
    }

    static List<MappedField> read(PersistentClass entity, SqlStringGenerationContext sql) {
        MappingReader reader = new MappingReader(entity, sql);
        reader.readKey();
        entity.getPropertyClosure().stream()
                .filter(property ->
                        !property.isSynthetic() && !property.getValue().equals(entity.getIdentifierMapper()))
                .forEach(property -> reader.read(entity.getMappedClass(), property, List.of(), false));
        return List.copyOf(reader.found);
    }

    /** The parts of an {@code @IdClass} may have their annotations in the entity or in that class. */
    private void readKey() {
        Class<?> type = entity.getMappedClass();
        if (entity.getIdentifierProperty() != null) {
            read(type, entity.getIdentifierProperty(), List.of(), true);
        } else if (entity.getRootClass().getIdentifier() instanceof Component key) {
            for (Property part : key.getProperties()) {
                boolean inEntity = UidProperty.named(type, part.getName()).isPresent();
                read(inEntity ? type : key.getComponentClass(), part, List.of(), true);
            }
        }
    }

    private void read(Class<?> owner, Property property, List<String> parents, boolean isKey) {
        List<String> path = append(parents, property.getName());
        Value value = property.getValue();
        Optional<UidProperty> marked = UidProperty.named(owner, property.getName());
        if (marked.isPresent()) {
            UidProperty filled = marked.get();
            boolean isGenerated = property.getValueGeneratorCreator() != null;
            if (owner.isRecord() && !(isKey && isGenerated)) {
                throw filled.refuse("is never filled: an embeddable record cannot be changed. Make it a class.");
            }
            Optional<Column> column = value.hasFormula()
                    ? Optional.empty()
                    : value.getColumns().stream().findFirst();
            found.add(new MappedField(
                    owner,
                    filled,
                    path,
                    column.isPresent() ? tableOf(value) : "",
                    column.map(its -> its.getQuotedName(sql.getDialect())).orElse(""),
                    isKey,
                    isGenerated));
        } else if (value instanceof Component part && !part.isDynamic()) {
            part.getProperties().forEach(inner -> read(part.getComponentClass(), inner, path, isKey));
        } else if (value instanceof Collection list
                && list.getElement() instanceof Component part
                && !part.isDynamic()) {
            // Hibernate inserts such elements with no event in which they could be filled.
            UidProperty.of(part.getComponentClass()).stream().findFirst().ifPresent(inner -> {
                throw inner.refuse("is never filled: it is in the element collection " + property.getName()
                        + ". Make its class an entity, or set the field from a generator.");
            });
        }
    }

    /** Under {@code TABLE_PER_CLASS}, a column that a parent declares is in each subclass's own table. */
    private String tableOf(Value value) {
        Table table = entity.getTable() instanceof DenormalizedTable own ? own : value.getTable();
        return table.isPhysicalTable() ? sql.format(table.getQualifiedTableName()) : "";
    }

    private static List<String> append(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
