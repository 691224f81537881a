package io.github.uidkit.cli;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.Uids;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "recover",
        description =
                "Recovers every name in the store, or the one named, after the store was restored or has lost writes. Running processes go on.")
final class RecoverCommand extends UidCommand {
    @Option(
            names = "--largest-id",
            paramLabel = "N",
            description = "For a counter or serial: the largest number in use, which it then goes past.")
    private @Nullable Long largestId;

    @Option(
            names = "--leaf-table",
            paramLabel = "TABLE",
            description = "Recovers every row of a table that uid serve serves.")
    private @Nullable String leafTable;

    @Option(names = "--tag", paramLabel = "TAG", description = "With --leaf-table: recovers this row alone.")
    private @Nullable String tag;

    @Spec
    private @Nullable CommandSpec spec;

    RecoverCommand(Terminal terminal) {
        super(terminal);
    }

    @Override
    boolean usesStore() {
        return true;
    }

    @Override
    boolean coversEveryName() {
        return !isNamed() && largestId == null && leafTable == null;
    }

    private boolean isNamed() {
        return requireNonNull(spec).commandLine().getParseResult().hasMatchedOption("--name");
    }

    @Override
    boolean mayUseEmbedded() {
        return false;
    }

    @Override
    int run(Uids uids) {
        boolean named = isNamed();
        if (leafTable == null ? tag != null : named || (largestId != null && (tag == null || largestId < 0))) {
            throw new IllegalArgumentException(
                    "Write --leaf-table TABLE for every row, or --leaf-table TABLE --tag TAG [--largest-id N] for one, with no --name.");
        }
        if (leafTable != null && tag != null) {
            print(uids.unstable().leafTable(leafTable).recover(tag, largestId == null ? -1 : largestId));
        } else if (leafTable != null) {
            uids.unstable().leafTable(leafTable).recover().forEach(this::print);
        } else if (largestId != null) {
            print(uids.recover(name, largestId));
        } else if (named) {
            print(uids.recover(name));
        } else {
            uids.recoverAll().forEach(this::print);
        }
        return 0;
    }

    private void print(String outcome) {
        terminal.print(terminal.completed(outcome));
    }
}
