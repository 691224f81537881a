package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.HibernateFiller;
import io.github.uidkit.hibernate.internal.KeyBinder;
import io.github.uidkit.spring.Uid;

/** What {@code @Uid} names for Hibernate, which requires classes that are typed for the annotation. */
public final class UidBindings {
    private UidBindings() {}

    /** The generator. */
    @SuppressWarnings("serial") // Hibernate's generators are serializable in name only.
    public static final class Filler extends HibernateFiller<Uid> {}

    /** The binder. */
    public static final class Binder extends KeyBinder<Uid> {}
}
