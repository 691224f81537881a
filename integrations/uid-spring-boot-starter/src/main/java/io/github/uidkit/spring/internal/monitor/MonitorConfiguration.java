package io.github.uidkit.spring.internal.monitor;

import io.github.uidkit.Uids;
import io.github.uidkit.micrometer.UidMeters;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.actuate.health.Health;
import org.springframework.boot.actuate.health.HealthIndicator;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/**
 * Adds health and meters where Actuator and Micrometer are present. Boot 4 moved the health types, so there are two.
 * None has the {@code Uids} injected, which would count as taking IDs.
 */
@Configuration(proxyBeanMethods = false)
public class MonitorConfiguration {

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(
            name = "org.springframework.boot.actuate.autoconfigure.health.ConditionalOnEnabledHealthIndicator")
    @ConditionalOnEnabledHealthIndicator("uid")
    static class Boot3 {
        @Bean
        @ConditionalOnMissingBean(name = "uidHealthIndicator")
        HealthIndicator uidHealthIndicator(ObjectProvider<Uids> uids) {
            return () -> {
                HealthReport report = HealthReport.of(uids.getObject());
                return Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "org.springframework.boot.health.contributor.HealthIndicator")
    @org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator("uid")
    static class Boot4 {
        @Bean
        @ConditionalOnMissingBean(name = "uidHealthIndicator")
        org.springframework.boot.health.contributor.HealthIndicator uidHealthIndicator(ObjectProvider<Uids> uids) {
            return () -> {
                HealthReport report = HealthReport.of(uids.getObject());
                return org.springframework.boot.health.contributor.Health.status(report.status())
                        .withDetails(report.details())
                        .build();
            };
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
    static class Micrometer {
        @Bean
        @ConditionalOnMissingBean(name = "uidMeters")
        UidMeters uidMeters(ObjectProvider<Uids> uids) {
            return new UidMeters(uids.getObject());
        }
    }
}
