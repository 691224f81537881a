/** A customer service on MyBatis-Plus and Druid. */
@NullMarked
package io.github.uidkit.customers;

import org.jspecify.annotations.NullMarked;
