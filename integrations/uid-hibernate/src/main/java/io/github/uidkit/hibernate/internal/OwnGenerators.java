package io.github.uidkit.hibernate.internal;

import io.github.uidkit.Uids;
import io.github.uidkit.assigner.internal.ClientLibrary;
import io.github.uidkit.hibernate.internal.field.FieldValues;
import io.github.uidkit.hibernate.internal.field.Host;
import io.github.uidkit.internal.settings.Setting;
import io.github.uidkit.unstable.FilledField;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.hibernate.engine.spi.SessionFactoryImplementor;

/** The generators of a {@code SessionFactory} that no container gives any. */
final class OwnGenerators implements Host {
    private static final String ENABLED = "uid.enabled";
    private static final boolean IN_QUARKUS = ClientLibrary.isPresent("io.quarkus.runtime.Quarkus");

    private final boolean enabled;
    private final Uids uids;
    private final FieldValues values;
    private volatile List<FilledField> fields = List.of();

    OwnGenerators(SessionFactoryImplementor factory, Map<String, Object> hibernates) {
        Properties settings = IN_QUARKUS ? QuarkusSettings.read() : new Properties();
        Properties stronger = new Properties();
        hibernates.forEach((key, value) -> {
            if (value != null && new Setting(key, "", 0).isOurs()) {
                stronger.setProperty(key, value.toString());
            }
        });
        enabled = !stronger.getProperty(ENABLED, settings.getProperty(ENABLED, ""))
                .strip()
                .equalsIgnoreCase("false");
        settings.remove(ENABLED);
        stronger.remove(ENABLED);
        Uids.Builder builder = Uids.builder().startOnFirstUse().filledFields(() -> fields);
        if (enabled) {
            builder.properties(settings).properties(stronger);
        }
        ProvidedConnections.of(factory)
                .map(source -> IN_QUARKUS ? AgroalCopy.beside(source) : source)
                .ifPresent(builder::dataSource);
        Uids built = builder.build();
        uids = built;
        values = new FieldValues(() -> built, Optional::empty);
    }

    /** Checks every field before any generator starts. Fields that take only plain UUIDs need no store. */
    void start(MappedUnit unit) {
        if (enabled) {
            fields = unit.describe(values, null);
            if (!fields.isEmpty()) {
                uids.unstable().start();
            }
        }
    }

    @Override
    public Optional<FieldValues> values() {
        return enabled ? Optional.of(values) : Optional.empty();
    }

    void close() {
        values.close();
        uids.close();
    }
}
