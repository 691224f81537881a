package io.github.uidkit.hibernate.internal;

import io.github.uidkit.hibernate.GeneratedUid;

/** Hibernate requires a binder that is typed for its annotation. */
public final class GeneratedUidBinder extends KeyBinder<GeneratedUid> {}
