package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.internal.field.UidProperty;
import java.util.List;

/**
 * An annotated property as one entity maps it.
 *
 * @param owner the entity's class, or that of the embeddable which has the property
 * @param path the names of the attributes that lead from the entity to it
 * @param table empty if the entity has no table of its own, as an abstract parent of {@code TABLE_PER_CLASS} has not
 * @param isKey whether it is the primary key or a part of it
 * @param isGenerated whether Hibernate sees the annotation. It does not see one on a field that it reaches through the getter
 */
record MappedField(
        Class<?> owner,
        UidProperty property,
        List<String> path,
        String table,
        String column,
        boolean isKey,
        boolean isGenerated) {}
