package io.github.uidkit.spring.internal.columns;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.core.mapper.BaseMapper;
import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import io.github.uidkit.Uids;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.UidProperty;
import io.github.uidkit.unstable.FilledField;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * Asks MyBatis-Plus for the columns that {@code @Uid} or {@code ASSIGN_ID} fills from a generator.
 *
 * @param assigner the generator of {@code ASSIGN_ID}; null if MyBatis-Plus makes those IDs itself
 */
record MyBatisPlusKeys(
        ConfigurableListableBeanFactory beans, @Nullable String assigner) implements Mapping {
    private static final Logger LOG = LoggerFactory.getLogger(MyBatisPlusKeys.class);
    private static final String ROUTE = "com.baomidou.dynamic.datasource.annotation.DS";

    private Stream<String> names(Class<?> type) {
        return Stream.of(beans.getBeanNamesForType(type, true, false));
    }

    @Override
    public boolean isFinished() {
        return names(BaseMapper.class).allMatch(name -> ApplicationFields.isCreated(beans, name));
    }

    @Override
    public List<FilledField> fields(FieldValues values) {
        // A table's info is made when its mapper is.
        names(BaseMapper.class).forEach(beans::getBean);
        List<FilledField> found = new ArrayList<>();
        names(SqlSessionFactory.class).forEach(name -> {
            Configuration session = beans.getBean(name, SqlSessionFactory.class).getConfiguration();
            for (Class<?> mapper : session == null
                    ? List.<Class<?>>of()
                    : List.copyOf(session.getMapperRegistry().getMappers())) {
                Class<?> entity =
                        ResolvableType.forClass(mapper).as(BaseMapper.class).resolveGeneric(0);
                TableInfo table = entity == null ? null : TableInfoHelper.getTableInfo(entity);
                if (table != null) {
                    addTable(table, route(mapper, session.getEnvironment().getDataSource()), values, found);
                }
            }
        });
        return found;
    }

    private void addTable(TableInfo table, Optional<DataSource> database, FieldValues values, List<FilledField> found) {
        Class<?> entity = table.getEntityType();
        table.getFieldList()
                .forEach(field -> UidProperty.named(entity, field.getProperty())
                        .flatMap(property ->
                                values.describe(entity, property, column(table, field.getColumn(), database)))
                        .ifPresent(found::add));
        if (!table.havePK()) {
            return;
        }
        FilledField.Column key = column(table, table.getKeyColumn(), database);
        Optional<UidProperty> marked = UidProperty.named(entity, table.getKeyProperty());
        if (marked.isPresent()) {
            values.describe(entity, marked.get(), key).ifPresent(found::add);
        } else if (assigner != null && table.getIdType() == IdType.ASSIGN_ID) {
            String label = "The ASSIGN_ID key " + entity.getName() + "." + table.getKeyProperty();
            boolean isInt = ClassUtils.resolvePrimitiveIfNecessary(table.getKeyType()) == Integer.class;
            if (isInt) {
                FieldValues.requireCounted(
                        label, assigner, beans.getBean(Uids.class).unstable().describe(assigner));
            }
            found.add(new FilledField(label, assigner, isInt, key));
        }
    }

    private FilledField.@Nullable Column column(TableInfo table, String name, Optional<DataSource> database) {
        if (database.isEmpty()) {
            LOG.warn(
                    "{}.{} is not looked at, since its mapper picks its database with each call.",
                    table.getTableName(),
                    name);
            return null;
        }
        return new FilledField.Column(
                table.getTableName(), name, ApplicationFields.isMain(beans, database.get()) ? null : database.get());
    }

    /** The database of a mapper. The router of dynamic-datasource is asked for one with {@code @DS}, unless that is an expression. */
    private static Optional<DataSource> route(Class<?> mapper, DataSource source) {
        Optional<String> route = MergedAnnotations.from(mapper, MergedAnnotations.SearchStrategy.TYPE_HIERARCHY)
                .get(ROUTE)
                .getValue("value", String.class);
        Method lookUp = ReflectionUtils.findMethod(source.getClass(), "getDataSource", String.class);
        if (route.isEmpty()) {
            return Optional.of(source);
        }
        return lookUp == null || route.get().startsWith("#")
                ? Optional.empty()
                : Optional.ofNullable((DataSource) ReflectionUtils.invokeMethod(lookUp, source, route.get()));
    }
}
