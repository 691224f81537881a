/** A Quarkus application that has nothing of UidKit but the annotation and its settings. */
package io.github.uidkit.quarkus;
