package io.github.uidkit.hibernate.internal.field;

import java.util.Optional;

/** A container that has generators of its own, as a Spring application with the starter does. */
public interface Host {
    /** The property of a {@code SessionFactory} in which a container puts itself. */
    String PROPERTY = Host.class.getName();

    /** Its values; empty if its generators are turned off, or if Hibernate does not know its beans. */
    Optional<FieldValues> values();
}
