package io.github.uidkit.spring.internal;

import io.github.uidkit.config.internal.GeneratorSettings;
import io.github.uidkit.error.UidException;
import io.github.uidkit.error.UidUnavailableException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Shows why the generators did not start, without a stack trace. */
final class UidFailureAnalyzer extends AbstractFailureAnalyzer<UidException> {

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, UidException cause) {
        String message = String.valueOf(cause.getMessage());
        String action;
        if (message.contains(GeneratorSettings.NO_STORE)) {
            action = "Give the application a DataSource (spring.datasource.url), mark one @Primary if it has several,"
                    + " or set uid.store.url.";
        } else if (cause instanceof UidUnavailableException) {
            action = "Check the store, then start again.";
        } else {
            action = "Correct what is named above, in the application's properties, YAML or UID_* variables.";
        }
        return new FailureAnalysis(message, action, cause);
    }
}
