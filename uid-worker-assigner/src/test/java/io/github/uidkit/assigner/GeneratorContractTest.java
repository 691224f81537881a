package io.github.uidkit.assigner;

import io.github.uidkit.servers.Kind;
import io.github.uidkit.testkit.GeneratorContract;
import java.util.Properties;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The published contract, on each of UidKit's own stores. */
@ParameterizedClass
@EnumSource(value = Kind.class, mode = EnumSource.Mode.EXCLUDE, names = "MONGODB")
class GeneratorContractTest extends GeneratorContract {
    @Parameter
    Kind kind;

    @Override
    protected Properties emptyStore() {
        return kind.fresh().settings();
    }
}
