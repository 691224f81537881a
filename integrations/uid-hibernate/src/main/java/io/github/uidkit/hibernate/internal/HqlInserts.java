package io.github.uidkit.hibernate.internal;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.hibernate.internal.field.Members;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import jakarta.persistence.criteria.Path;
import java.lang.reflect.Field;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.hibernate.Version;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.metamodel.mapping.ModelPart;
import org.hibernate.query.hql.HqlTranslator;
import org.hibernate.query.spi.QueryEngine;
import org.hibernate.query.sqm.tree.SqmStatement;
import org.hibernate.query.sqm.tree.domain.SqmEmbeddedValuedSimplePath;
import org.hibernate.query.sqm.tree.domain.SqmPath;
import org.hibernate.query.sqm.tree.expression.SqmSelfRenderingExpression;
import org.hibernate.query.sqm.tree.insert.SqmInsertValuesStatement;
import org.hibernate.query.sqm.tree.insert.SqmValues;
import org.hibernate.sql.exec.internal.AbstractJdbcParameter;
import org.hibernate.sql.exec.spi.ExecutionContext;
import org.hibernate.sql.exec.spi.JdbcParameterBindings;

/**
 * Adds the annotated columns that an HQL {@code insert ... values} leaves out. Hibernate itself generates only a simple key there.
 * Each added value is a parameter that takes a new ID whenever it is bound, so a statement that is cached never repeats one.
 *
 * <p>Hibernate takes a translator only as a setting, before any library is called. So this one is put into the query engine by
 * reflection, which also bridges the signatures that differ between its versions.
 */
record HqlInserts(HqlTranslator translator, SessionFactoryImplementor factory, MappedUnit unit)
        implements HqlTranslator {
    /** Before 6.6, Hibernate refuses an insert that names a column of an embeddable. */
    private static final boolean INSERTS_EMBEDDED = !Version.getVersionString().matches("6\\.[2-5]\\..*");

    static void install(SessionFactoryImplementor factory, MappedUnit unit) {
        QueryEngine engine = factory.getQueryEngine();
        Field field = Members.field(engine.getClass(), "hqlTranslator").orElseThrow();
        Members.set(
                field,
                engine,
                new HqlInserts((HqlTranslator) requireNonNull(Members.get(field, engine)), factory, unit));
    }

    @Override
    public <R> SqmStatement<R> translate(String hql, Class<R> resultType) {
        SqmStatement<R> statement = translator.translate(hql, resultType);
        if (statement instanceof SqmInsertValuesStatement<?> insert) {
            for (MappedField field : unit.fieldsOf(insert.getTarget().getJavaType())) {
                if (!INSERTS_EMBEDDED
                        && (field.path().size() > 1 || field.property().inner() != null)) {
                    continue;
                }
                add(insert, field);
                if (field.isKey() && field.property().inner() != null) {
                    nameTypedId(insert, field.path().get(0));
                }
            }
        }
        return statement;
    }

    private void add(SqmInsertValuesStatement<?> insert, MappedField field) {
        Path<?> path = insert.getTarget();
        for (String name : field.path()) {
            path = path.get(name);
        }
        SqmPath<?> target = (SqmPath<?>) path;
        if (insert.getInsertionTargetPaths().stream()
                .anyMatch(given -> isWithin(given, target) || isWithin(target, given))) {
            return;
        }
        ModelPart column = factory.getMappingMetamodel()
                .getEntityDescriptor(insert.getTarget().getJavaType())
                .findByPath(String.join(".", field.path()));
        boolean mayBeSkipped = Members.method(insert.getClass(), "getConflictClause")
                .map(getter -> Members.call(getter, insert))
                .isPresent();
        Function<Object, NextId> parameter = walker -> new NextId(column.getJdbcMapping(0), unit, field, mayBeSkipped);
        insert.addInsertTargetStateField(target);
        Field expressions = Members.field(SqmValues.class, "expressions").orElseThrow();
        for (SqmValues row : insert.getValuesList()) {
            List<Object> longer = new ArrayList<>(row.getExpressions());
            longer.add(Members.create(
                    SqmSelfRenderingExpression.class.getConstructors()[0], parameter, null, insert.nodeBuilder()));
            Members.set(expressions, row, longer);
        }
    }

    /**
     * Hibernate calls the path of an embedded key "{id}", but looks for the attribute's name to see whether the key is given. If it
     * does not find that, it tries to generate the key as a plain value, and fails.
     */
    private static void nameTypedId(SqmInsertValuesStatement<?> insert, String attribute) {
        SqmPath<?> root = insert.getTarget();
        SqmPath<?> key = (SqmPath<?>) ((Path<?>) root).get(attribute);
        List<SqmPath<?>> targets = new ArrayList<>(insert.getInsertionTargetPaths());
        targets.replaceAll(target -> target instanceof SqmEmbeddedValuedSimplePath<?> && isWithin(key, target)
                ? new SqmEmbeddedValuedSimplePath<>(
                        root.getNavigablePath().append(attribute),
                        key.getReferencedPathSource(),
                        root,
                        insert.nodeBuilder())
                : target);
        Members.set(Members.field(insert.getClass(), "insertionTargetPaths").orElseThrow(), insert, targets);
    }

    private static boolean isWithin(SqmPath<?> part, SqmPath<?> whole) {
        return (part.getNavigablePath().getFullPath() + ".")
                .startsWith(whole.getNavigablePath().getFullPath() + ".");
    }

    private static final class NextId extends AbstractJdbcParameter {
        private final MappedUnit unit;
        private final MappedField field;
        private final boolean mayBeSkipped;

        NextId(JdbcMapping mapping, MappedUnit unit, MappedField field, boolean mayBeSkipped) {
            super(mapping);
            this.unit = unit;
            this.field = field;
            this.mayBeSkipped = mayBeSkipped;
        }

        @Override
        @SuppressWarnings("unchecked") // Hibernate's binder is a raw type.
        public void bindParameterValue(
                PreparedStatement statement, int position, JdbcParameterBindings bindings, ExecutionContext context)
                throws SQLException {
            SharedSessionContractImplementor session = context.getSession();
            UidProperty property = field.property();
            if (mayBeSkipped && unit.values().isGapFree(property)) {
                throw property.refuse(
                        "is gap-free, and an insert with `on conflict` might not use its number. Remove that clause.");
            }
            Object value = unit.values().next(property, null, new HibernateTransaction(session));
            // A typed ID is either embedded, and its column then takes the component, or it has a converter.
            Object stored =
                    getJdbcMapping().getMappedJavaType().getJavaTypeClass().isRecord() ? value : property.idIn(value);
            getJdbcMapping()
                    .getJdbcValueBinder()
                    .bind(statement, getJdbcMapping().convertToRelationalValue(stored), position, session);
        }
    }
}
