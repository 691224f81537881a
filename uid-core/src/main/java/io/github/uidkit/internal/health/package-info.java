/** Watches the stores, and gives each generator the verdict that the service, Actuator and the meters show. */
@NullMarked
package io.github.uidkit.internal.health;

import org.jspecify.annotations.NullMarked;
