package io.github.uidkit.spring.internal.entity;

import io.github.uidkit.hibernate.internal.KeyBinder;
import io.github.uidkit.spring.Uid;

/** Hibernate requires a binder that is typed for its annotation. */
public final class UidBinder extends KeyBinder<Uid> {}
