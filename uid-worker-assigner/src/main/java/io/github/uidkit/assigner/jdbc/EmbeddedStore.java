package io.github.uidkit.assigner.jdbc;

import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.internal.runtime.Directories;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.BatchStore;
import io.github.uidkit.store.Incarnation;
import io.github.uidkit.store.Ledger;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code embedded} store: the SQL store's tables in an {@link EmbeddedFile}. There is no server, so nothing is asked about
 * one. That matters, because every query here copies the file.
 */
final class EmbeddedStore extends JdbcStore {
    private final EmbeddedFile file;

    private EmbeddedStore(EmbeddedFile file, StoreSettings settings) {
        super(new Database(file, settings), settings);
        this.file = file;
    }

    /** The directory is as the URL has it, or null for the standard one. */
    static BatchStore open(@Nullable String directory, StoreSettings settings) {
        return new EmbeddedStore(new EmbeddedFile(directory(directory), settings.callTimeout()), settings);
    }

    private static Path directory(@Nullable String written) {
        try {
            Path directory = written == null ? Directories.standard() : Directories.parse(written.strip());
            if (directory.toString().contains(";")) {
                throw new IllegalArgumentException(
                        "has a semicolon, which H2 would read as the start of its options. Choose another directory.");
            }
            if (written != null && isRelative(written.strip()) && !EmbeddedFile.existsIn(directory)) {
                throw new IllegalArgumentException("is relative, and " + directory
                        + " holds no store. A process in another working directory would begin a second one, and repeat IDs."
                        + " Give the absolute path of the store in use; or, to begin one here, write embedded:"
                        + directory);
            }
            return directory;
        } catch (IllegalArgumentException e) {
            throw new UidSettingsException("The DIR of uid.store.url=embedded:DIR " + e.getMessage(), e);
        }
    }

    private static boolean isRelative(String written) {
        return !written.startsWith("~") && !Path.of(written).isAbsolute();
    }

    @Override
    boolean maySchemaExist() {
        return true;
    }

    @Override
    void examineTables() {
        // Only UidKit makes tables in this file.
    }

    @Override
    public void requireFitForNewName(Optional<String> counterTable) {
        // Only a server's set-up can be unfit.
    }

    @Override
    public void awaitWrites(List<String> counterTables) {
        // A write holds the directory's lock from before it checks its fence until it has replaced the file.
    }

    /** A page would cost a copy of the whole file, so there is only one. */
    @Override
    public Page listNameKeys(Optional<String> from) {
        return readIfPrepared(
                Page.whole(List.of()),
                session -> Page.whole(session.query(
                        Sql.of("SELECT record_key FROM uid_record WHERE record_key NOT LIKE '%/%'"),
                        row -> row.getString(1))));
    }

    @Override
    public void inBulk(Runnable work) {
        try {
            file.keepOpen(work);
        } catch (SQLException | IOException e) {
            throw new CompletionException(e);
        }
    }

    @Override
    public Incarnation incarnation() {
        return Incarnation.NONE;
    }

    @Override
    public OptionalLong clockMillis() {
        return OptionalLong.empty();
    }

    /** The application's transactions are never in this file. */
    @Override
    public synchronized Optional<Ledger> ledger() {
        return Optional.empty();
    }

    @Override
    public List<Finding> check() {
        return List.of();
    }

    @Override
    public StoreTraits traits() {
        return new StoreTraits(
                StoreTraits.Reach.HOST,
                Assurance.sound("Each write replaces the file whole, and waits for the disk."),
                Assurance.sound("It serves this host alone."));
    }
}
