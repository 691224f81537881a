package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.GeneratedUid;

/** What {@code @GeneratedUid} names for Hibernate, which requires classes that are typed for the annotation. */
public final class Bindings {
    private Bindings() {}

    /** The generator. */
    @SuppressWarnings("serial") // Hibernate's generators are serializable in name only.
    public static final class Filler extends HibernateFiller<GeneratedUid> {}

    /** The binder. */
    public static final class Binder extends KeyBinder<GeneratedUid> {}
}
