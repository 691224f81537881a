package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.Expected;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.data.repository.core.EntityInformation;
import org.springframework.data.repository.core.support.TransactionalRepositoryFactoryBeanSupport;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/**
 * Lets {@code saveAll} of a JPA or JDBC repository take its serial numbers with one call. Spring Data saves the entities one at a
 * time, so they are counted beforehand. This advice is added after the repository's own, and so runs inside its transaction.
 */
final class RepositoryLists implements BeanPostProcessor {
    private final ObjectProvider<FieldValues> values;

    RepositoryLists(ObjectProvider<FieldValues> values) {
        this.values = values;
    }

    @Override
    public Object postProcessBeforeInitialization(Object bean, String name) {
        if (bean instanceof TransactionalRepositoryFactoryBeanSupport<?, ?, ?> repository) {
            MethodInterceptor advice = call -> invoke(call, repository);
            repository.addRepositoryFactoryCustomizer(factory ->
                    factory.addRepositoryProxyPostProcessor((proxy, information) -> proxy.addAdvice(advice)));
        }
        return bean;
    }

    @SuppressWarnings({"unchecked", "try"})
    private @Nullable Object invoke(
            MethodInvocation call, TransactionalRepositoryFactoryBeanSupport<?, ?, ?> repository) throws Throwable {
        if (!call.getMethod().getName().startsWith("saveAll")
                || call.getArguments().length != 1
                || !(call.getArguments()[0] instanceof Collection<?> entities)
                || entities.size() < 2
                || !TransactionSynchronizationManager.isActualTransactionActive()) {
            return call.proceed();
        }
        EntityInformation<Object, ?> information = (EntityInformation<Object, ?>) repository.getEntityInformation();
        Set<Object> fresh = Collections.newSetFromMap(new IdentityHashMap<>(entities.size()));
        entities.stream()
                .filter(entity -> information.getJavaType().isInstance(entity) && information.isNew(entity))
                .forEach(fresh::add);
        try (Expected expected = values.getObject().expect(fresh)) {
            return call.proceed();
        }
    }
}
