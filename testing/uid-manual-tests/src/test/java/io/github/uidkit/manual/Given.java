package io.github.uidkit.manual;

import io.github.uidkit.Uids;
import java.sql.Connection;
import java.time.Instant;
import javax.sql.DataSource;

/** What a Java sample may use without declaring it, because its page's text introduces it. Samples are compiled as subclasses. */
abstract class Given {
    Uids uids;
    DataSource dataSource;
    Connection connection;
    Long id;
    long userId;
    String token;
    Instant createdAt;

    abstract void insertInvoice(Connection transaction, String number);

    /** An entity of an application without Spring. */
    interface Note {
        void fill();
    }
}
