package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.SavingTransaction;
import io.github.uidkit.hibernate.internal.field.Slot;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.dao.ConcurrencyFailureException;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.util.function.SingletonSupplier;

/** Fills the entities that an insert is given, alone or in maps, collections and arrays; not those they refer to. */
@Intercepts(
        @Signature(
                type = Executor.class,
                method = "update",
                args = {MappedStatement.class, Object.class}))
final class MyBatisFiller implements Interceptor {

    private final Supplier<FieldValues> values;

    private MyBatisFiller(ObjectProvider<FieldValues> values) {
        this.values = SingletonSupplier.of(values::getObject)::obtain;
    }

    @Override
    public Object intercept(Invocation call) throws Throwable {
        if (((MappedStatement) call.getArgs()[0]).getSqlCommandType() == SqlCommandType.INSERT) {
            SavingTransaction transaction =
                    new SpringTransaction(held -> held.equals(connection((Executor) call.getTarget())));
            List<List<Slot>> entities = new ArrayList<>();
            collect(call.getArgs()[1], entities, Collections.newSetFromMap(new IdentityHashMap<>()));
            try {
                if (!entities.isEmpty()) {
                    values.get().fill(entities, transaction);
                }
            } catch (ConcurrencyFailureException e) {
                // MyBatis wraps whatever is thrown here, and only an SQLException comes out as what retries look for.
                throw new SQLTransactionRollbackException(e.getMessage(), "40001", e);
            }
        }
        return call.proceed();
    }

    private static Connection connection(Executor executor) {
        try {
            return executor.getTransaction().getConnection();
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("MyBatis has no connection for its insert", e);
        }
    }

    /** Adds the slots of each entity that has an empty one. */
    private static void collect(@Nullable Object parameter, List<List<Slot>> entities, Set<Object> seen) {
        if (parameter == null || !seen.add(parameter)) {
            return;
        }
        if (parameter instanceof Map<?, ?> map) {
            map.values().forEach(each -> collect(each, entities, seen));
        } else if (parameter instanceof Collection<?> collection) {
            collection.forEach(each -> collect(each, entities, seen));
        } else if (parameter instanceof Object[] array) {
            collect(Arrays.asList(array), entities, seen);
        } else {
            List<Slot> slots = Slot.in(parameter);
            for (Slot slot : slots) {
                if (slot.property().isFinal() && slot.isEmpty()) {
                    throw slot.property()
                            .refuse("is final, and no copy can be handed back. Make it mutable, or set it yourself.");
                }
            }
            if (slots.stream().anyMatch(Slot::isEmpty)) {
                entities.add(slots);
            }
        }
    }

    /** Adds a filler to each of the application's session factories, however it was built. */
    record Installer(ObjectProvider<FieldValues> values) implements BeanPostProcessor {
        @Override
        public Object postProcessAfterInitialization(Object bean, String name) {
            if (bean instanceof SqlSessionFactory factory
                    && factory.getConfiguration().getInterceptors().stream()
                            .noneMatch(MyBatisFiller.class::isInstance)) {
                factory.getConfiguration().addInterceptor(new MyBatisFiller(values));
            }
            return bean;
        }
    }
}
