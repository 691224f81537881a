/** Keys and other IDs for Hibernate's entities. Start at {@link io.github.uidkit.hibernate.GeneratedUid}. */
@NullMarked
package io.github.uidkit.hibernate;

import org.jspecify.annotations.NullMarked;
