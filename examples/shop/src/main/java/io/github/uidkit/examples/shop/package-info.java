/** A shop whose orders are sharded by user, and whose tenants each number their invoices with no gap. */
@NullMarked
package io.github.uidkit.examples.shop;

import org.jspecify.annotations.NullMarked;
