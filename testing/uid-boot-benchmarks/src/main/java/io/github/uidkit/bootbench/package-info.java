/** Times the starter in a Spring Boot application. */
@NullMarked
package io.github.uidkit.bootbench;

import org.jspecify.annotations.NullMarked;
