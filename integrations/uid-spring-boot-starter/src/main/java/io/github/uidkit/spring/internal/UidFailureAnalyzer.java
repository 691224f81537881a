package io.github.uidkit.spring.internal;

import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows why the generators did not start, without a stack trace. */
final class UidFailureAnalyzer extends AbstractFailureAnalyzer<UidException> {

    private static final String OFF = " If this application inserts nothing, as on a replica, set uid.enabled=false.";

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, UidException cause) {
        String action = cause instanceof UidUnavailableException
                ? "Check the store, then start again."
                : "Correct what is named above, in the application's properties, YAML or UID_* variables. Unless uid.store.url is set,"
                        + " the store is the application's only or @Primary DataSource (spring.datasource.url).";
        return new FailureAnalysis(String.valueOf(cause.getMessage()), action + OFF, cause);
    }
}
