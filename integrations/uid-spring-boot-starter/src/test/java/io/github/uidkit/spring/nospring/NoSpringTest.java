package io.github.uidkit.spring.nospring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.uidkit.Uids;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.datasource.unpooled.UnpooledDataSource;
import org.apache.ibatis.executor.Executor;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.mapping.MappedStatement;
import org.apache.ibatis.mapping.SqlCommandType;
import org.apache.ibatis.plugin.Interceptor;
import org.apache.ibatis.plugin.Intercepts;
import org.apache.ibatis.plugin.Invocation;
import org.apache.ibatis.plugin.Signature;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.junit.jupiter.api.Test;

/** The lines that the manual gives for plain MyBatis. */
class NoSpringTest {
    private final Address database = Kind.H2.fresh();

    public static final class Ids {
        static Uids uids;

        public static long next() {
            return uids.generator().getUID();
        }
    }

    public static class Note {
        Long id;

        void fill() {
            id = id == null ? Ids.next() : id;
        }
    }

    interface Notes {
        @Insert("INSERT INTO note (id) VALUES (#{id})")
        void insert(Note note);
    }

    @Intercepts(
            @Signature(
                    type = Executor.class,
                    method = "update",
                    args = {MappedStatement.class, Object.class}))
    static class Filler implements Interceptor {
        @Override
        public Object intercept(Invocation call) throws Throwable {
            if (((MappedStatement) call.getArgs()[0]).getSqlCommandType() == SqlCommandType.INSERT
                    && call.getArgs()[1] instanceof Note note) {
                note.fill();
            }
            return call.proceed();
        }
    }

    @Test
    void interceptorFillsAnEmptyKey() {
        database.sql("CREATE TABLE note (id BIGINT PRIMARY KEY)");
        Note note = new Note();
        org.apache.ibatis.session.Configuration myBatis = new org.apache.ibatis.session.Configuration(new Environment(
                "plain",
                new JdbcTransactionFactory(),
                new UnpooledDataSource("org.postgresql.Driver", database.url(), database.user(), database.password())));
        myBatis.addMapper(Notes.class);
        myBatis.addInterceptor(new Filler());
        try (Uids uids = Uids.from(database.settings());
                SqlSession session =
                        new SqlSessionFactoryBuilder().build(myBatis).openSession(true)) {
            Ids.uids = uids;
            session.getMapper(Notes.class).insert(note);
        }
        assertThat(database.sql("SELECT id FROM note WHERE id > 0 ORDER BY id")).containsExactly("" + note.id);
    }
}
