/** How annotated fields are filled under Hibernate. The Spring Boot starter uses this too. */
@NullMarked
package io.github.uidkit.hibernate.internal;

import org.jspecify.annotations.NullMarked;
