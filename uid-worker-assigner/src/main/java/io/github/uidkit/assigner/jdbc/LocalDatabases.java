package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import io.github.uidkit.store.StoreTraits.Reach;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a JDBC URL tells of a database that is a library in this process, rather than a server. */
final class LocalDatabases {
    /** The losses of any database in a file. */
    static final Assurance FILE_LOSSES = Assurance.sound("UidKit knows of no failover for it.");

    /** A wrapping driver, such as p6spy, puts its own name before the product's. The group is the database's place. */
    private static final Pattern LOCAL = Pattern.compile(
            "(?is)jdbc:(?:[\\w-]+:)*?(?:h2:(?!tcp:|ssl:)|hsqldb:(?!hsqls?:|https?:)|derby:(?!//|net:)|sqlite:|duckdb:|firebird(?:sql)?:embedded:)(.*)");

    private static final Pattern IN_MEMORY =
            Pattern.compile("(?is)|\\?.*|(?:file:)?:?mem(?:ory|fs|lzf)?:.*|.*[?&](?:mode=memory|vfs=memdb).*");

    /** What begins with no root, drive or sub-protocol. */
    private static final Pattern RELATIVE =
            Pattern.compile("(?is)(?:file:|directory:|retry:|async:|nio:|split:)*+(?![/\\\\]|\\w*:).*");

    private LocalDatabases() {}

    static Reach reach(String url) {
        Matcher local = LOCAL.matcher(url);
        if (!local.matches()) {
            return Reach.NETWORK;
        }
        return IN_MEMORY.matcher(local.group(1)).matches() ? Reach.PROCESS : Reach.HOST;
    }

    /** Whether the file depends on the working directory. Only H2 and HSQLDB take a tilde for the user's home. */
    static boolean isRelative(String url) {
        Matcher local = LOCAL.matcher(url);
        return reach(url) == Reach.HOST
                && local.matches()
                && RELATIVE.matcher(local.group(1)).matches()
                && !url.matches("(?is).*:(?:h2|hsqldb):(?:\\w+:)*~.*");
    }

    /** H2, or any database that is in memory. */
    static StoreTraits forTestsOnly(String url) {
        Reach reach = reach(url);
        String remedy = "Use it only in tests; on one host, use uid.store.url=embedded.";
        if (reach != Reach.PROCESS) {
            return new StoreTraits(
                    reach,
                    Assurance.weak("H2 can lose commits in a crash, and UidKit would not notice.", remedy),
                    FILE_LOSSES);
        }
        return new StoreTraits(
                reach,
                url.contains("vfs=memdb")
                        ? Assurance.unsafe(
                                "With vfs=memdb, nothing is written to the file that its URL names, so IDs would repeat.",
                                "Remove that option.")
                        : Assurance.weak(
                                "The store is an in-memory database: it forgets all at exit and no other process shares it, so IDs can repeat.",
                                remedy),
                Assurance.sound("It has no failover."));
    }
}
