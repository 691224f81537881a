/** The ZooKeeper store. Users name it by URL and touch no class here. */
@NullMarked
package io.github.uidkit.assigner.zookeeper;

import org.jspecify.annotations.NullMarked;
