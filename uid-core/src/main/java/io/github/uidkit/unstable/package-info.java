/** What the command, the service and the integrations of UidKit need from core. It may change in any release. */
@NullMarked
package io.github.uidkit.unstable;

import org.jspecify.annotations.NullMarked;
