package io.github.uidkit.quarkus;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.runtime.QuarkusApplication;
import io.quarkus.runtime.annotations.QuarkusMain;
import jakarta.enterprise.context.control.ActivateRequestContext;

/** Saves invoices, and ends. */
@QuarkusMain
public class Billing implements QuarkusApplication {
    @Override
    @ActivateRequestContext
    public int run(String... arguments) {
        QuarkusTransaction.requiringNew().run(() -> {
            // As a real transaction would, this one has its connection before it needs a number.
            Invoice.count();
            new Invoice().persist();
        });

        Invoice retried = new Invoice();
        QuarkusTransaction.begin();
        retried.persistAndFlush();
        QuarkusTransaction.rollback();
        QuarkusTransaction.requiringNew()
                .run(() -> Invoice.getEntityManager()
                        .createQuery("insert into Invoice (words) values ('hql')")
                        .executeUpdate());
        QuarkusTransaction.requiringNew().run(retried::persist);
        return 0;
    }
}
