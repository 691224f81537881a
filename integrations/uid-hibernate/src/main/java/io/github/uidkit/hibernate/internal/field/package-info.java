/** Annotated fields and their values, for any framework. Nothing here needs Hibernate. */
@NullMarked
package io.github.uidkit.hibernate.internal.field;

import org.jspecify.annotations.NullMarked;
