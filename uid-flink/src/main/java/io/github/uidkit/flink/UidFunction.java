package io.github.uidkit.flink;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.config.GeneratorType;
import io.github.uidkit.counter.UidCounter;
import io.github.uidkit.shared.SharedUids;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.functions.SpecializedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.inference.CallContext;
import org.apache.flink.table.types.inference.InputTypeStrategies;
import org.apache.flink.table.types.inference.TypeInference;
import org.jspecify.annotations.Nullable;

/**
 * {@code uid()} and {@code uid('name')}, set by the job's {@code uid.*} parameters:
 * {@code CREATE FUNCTION uid AS 'io.github.uidkit.flink.UidFunction'}.
 */
public final class UidFunction extends ScalarFunction implements SpecializedFunction {
    private static final long serialVersionUID = 1L;

    private final HashMap<String, String> settings;
    private final String name;
    private final boolean text;
    private transient @Nullable SharedUids share;
    private transient @Nullable UidCounter numbers;

    /** For Flink, which has it make a copy for each call while it plans. */
    public UidFunction() {
        this(Map.of(), "default", false);
    }

    private UidFunction(Map<String, String> settings, String name, boolean text) {
        this.settings = new HashMap<>(settings);
        this.name = name;
        this.text = text;
    }

    @Override
    public TypeInference getTypeInference(DataTypeFactory types) {
        return TypeInference.newBuilder()
                .inputTypeStrategy(InputTypeStrategies.or(
                        InputTypeStrategies.NO_ARGS,
                        InputTypeStrategies.sequence(InputTypeStrategies.and(
                                InputTypeStrategies.logical(
                                        org.apache.flink.table.types.logical.LogicalTypeFamily.CHARACTER_STRING),
                                InputTypeStrategies.LITERAL))))
                .outputTypeStrategy(call -> Optional.of(
                        Internals.configuration(types)
                                        .map(config -> bound(config, call).text)
                                        .orElse(text)
                                ? DataTypes.STRING().notNull()
                                : DataTypes.BIGINT().notNull()))
                .build();
    }

    @Override
    public UserDefinedFunction specialize(SpecializedContext context) {
        return bound(context.getConfiguration(), context.getCallContext());
    }

    private static UidFunction bound(ReadableConfig config, CallContext call) {
        String name = call.getArgumentDataTypes().isEmpty()
                ? "default"
                : call.getArgumentValue(0, String.class)
                        .orElseThrow(() -> new IllegalArgumentException(
                                "Write uid() or uid('name'), with the generator's name as a constant."));
        boolean cluster =
                !config.getOptional(DeploymentOptions.TARGET).orElse("local").matches("local|minicluster");
        Map<String, String> settings = SharedUids.forJob(
                config.getOptional(PipelineOptions.GLOBAL_JOB_PARAMETERS).orElse(Map.of()), name, cluster);
        GeneratorType type = SharedUids.check(settings, name);
        return new UidFunction(settings, name, type == GeneratorType.SERIAL || type == GeneratorType.UUID);
    }

    /** Otherwise Flink would call it once while planning, and give every row that value. */
    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public void open(FunctionContext context) {
        Internals.deregisterDriversAfterTheJob(context);
        share = SharedUids.acquire(settings);
        numbers = text ? null : share.uids().numbers(name);
    }

    /** The next ID. */
    public Object eval() {
        return numbers != null
                ? (Object) numbers.getUID()
                : requireNonNull(share).uids().next(name);
    }

    /** The next ID of the generator that was named while planning. */
    public Object eval(String unused) {
        return eval();
    }

    @Override
    public void close() {
        if (share != null) {
            share.close();
        }
    }
}
