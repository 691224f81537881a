package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.Host;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;

/** Hibernate's way to the application's generators. For a factory that the starter has not seen, Hibernate has Spring wire one. */
public final class SpringHost implements Host {
    private @Nullable ObjectProvider<FieldValues> provider;

    @Autowired
    public void setProvider(ObjectProvider<FieldValues> provider) {
        this.provider = provider;
    }

    @Override
    public Optional<FieldValues> values() {
        return Optional.ofNullable(provider).map(ObjectProvider::getIfAvailable);
    }
}
