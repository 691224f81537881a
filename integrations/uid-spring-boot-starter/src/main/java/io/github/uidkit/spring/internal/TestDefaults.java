package io.github.uidkit.spring.internal;

import java.util.List;
import java.util.Map;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.MapPropertySource;
import org.springframework.test.context.ContextConfigurationAttributes;
import org.springframework.test.context.ContextCustomizer;
import org.springframework.test.context.ContextCustomizerFactory;
import org.springframework.test.context.MergedContextConfiguration;

/** Has a store that a test empties rebuilt. Only Spring's test context loads this, so it can never apply in production. */
final class TestDefaults implements ContextCustomizerFactory {
    @Override
    public ContextCustomizer createContextCustomizer(Class<?> test, List<ContextConfigurationAttributes> attributes) {
        return new Rebuilding();
    }

    /** All of these are equal, so that Spring still shares a context between tests. Any setting of the application's is stronger. */
    private record Rebuilding() implements ContextCustomizer {
        @Override
        public void customizeContext(ConfigurableApplicationContext context, MergedContextConfiguration merged) {
            context.getEnvironment()
                    .getPropertySources()
                    .addLast(new MapPropertySource("uidTestDefaults", Map.of(EnvironmentKeys.WHEN_EMPTIED, "rebuild")));
        }
    }
}
