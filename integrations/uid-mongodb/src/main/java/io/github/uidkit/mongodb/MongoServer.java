package io.github.uidkit.mongodb;

import com.mongodb.client.model.Filters;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.status.Finding;
import io.github.uidkit.store.StoreSettings;
import io.github.uidkit.store.StoreTraits;
import io.github.uidkit.store.StoreTraits.Assurance;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.bson.BsonDocument;
import org.bson.Document;

/** What the server says of itself: the collection's UUID, its clock, and whether it is fit to be a store. It writes nothing. */
final class MongoServer {

    private final MongoLink link;
    private final StoreSettings settings;

    MongoServer(MongoLink link, StoreSettings settings) {
        this.link = link;
        this.settings = settings;
    }

    /** Empty if the collection is missing; an empty text if the server gives it no UUID, as DocumentDB does not. */
    Optional<String> uuid() {
        return Optional.ofNullable(link.use(database -> database.listCollections(BsonDocument.class)
                        .filter(Filters.eq("name", MongoStore.COLLECTION))
                        .first()))
                .map(listed -> listed.getDocument("info", new BsonDocument()))
                .map(info ->
                        info.isBinary("uuid") ? info.getBinary("uuid").asUuid().toString() : "");
    }

    long clockMillis() {
        return hello().getDateTime("localTime").getValue();
    }

    private BsonDocument hello() {
        return link.use(database -> database.runCommand(new Document("hello", 1), BsonDocument.class));
    }

    /** What {@code uid check} says. The store tells whether it has been prepared. */
    List<Finding> check(BooleanSupplier prepared) {
        BsonDocument hello = hello();
        if (!hello.getBoolean("isWritablePrimary").getValue()) {
            return List.of(Finding.fail(
                    "rights",
                    "It is not the primary, so nothing is written to it.",
                    "Name the replica set's members in uid.store.url, without directConnection."));
        }
        Optional<String> uuid;
        try {
            uuid = uuid();
        } catch (UidSettingsException denied) {
            return List.of(Finding.fail(
                    "rights",
                    "This user may not list collections, which every start does.",
                    "Give it the role readWrite."));
        }
        boolean hidden = !prepared.getAsBoolean() && !settings.createSchema() && uuid.isEmpty();
        return List.of(
                hidden
                        ? Finding.fail(
                                "rights",
                                "The collection uid is missing, and uid.store.create-schema is false.",
                                "Have it created, empty.")
                        : rights());
    }

    /** Whether the server gives a collection a UUID shows only once the collection exists. */
    StoreTraits traits() {
        BsonDocument hello = hello();
        return new StoreTraits(
                StoreTraits.Reach.NETWORK,
                hello.containsKey("arbiters")
                        ? Assurance.weak(
                                "The set has an arbiter, so with one other member down no write may reach a majority.",
                                "Use three members that hold data.")
                        : Assurance.sound(
                                hello.containsKey("setName")
                                        ? "Each write waits for a majority's journals, so an election loses nothing."
                                        : "Each write waits for the journal."),
                uuid().equals(Optional.of(""))
                        ? Assurance.unsafe(
                                "It gives its collections no UUID, so a restore is not noticed, and would repeat IDs.",
                                "")
                        : Assurance.sound(
                                "A dump restored with --drop is noticed. One with --preserveUUID, and a forced reconfiguration, count as files put back."));
    }

    /** Explaining a write checks its rights, and does not make it. */
    private Finding rights() {
        Document update = new Document("update", MongoStore.COLLECTION)
                .append(
                        "updates",
                        List.of(new Document("q", new Document("_id", ""))
                                .append("u", new Document())
                                .append("upsert", true)));
        try {
            link.use(database ->
                    database.runCommand(new Document("explain", update).append("verbosity", "queryPlanner")));
            return Finding.ok("rights", "This user may read and write UidKit's collection.");
        } catch (UidSettingsException denied) {
            return Finding.fail(
                    "rights", "This user may not write UidKit's collection.", "Give it the role readWrite.");
        }
    }
}
