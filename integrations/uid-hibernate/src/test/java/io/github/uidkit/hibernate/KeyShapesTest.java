package io.github.uidkit.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.uidkit.hibernate.Factories.Saving;
import io.github.uidkit.servers.Address;
import io.github.uidkit.servers.Kind;
import jakarta.persistence.Column;
import jakarta.persistence.Embeddable;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Table;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.hibernate.SessionFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Keys that are no plain {@code Long}: each is filled, and its column is looked at before the generator starts. */
class KeyShapesTest {
    private static final String SEGMENT = "uid.type=segment";

    private final Address database = Kind.H2.fresh();

    @Entity(name = "pet")
    static class Pet {
        @Id
        @GeneratedUid
        Integer id;

        @GeneratedUid
        int tag;
    }

    @Embeddable
    record OrderId(Long number) implements Serializable {}

    @Entity(name = "purchase")
    static class Purchase {
        @EmbeddedId
        @GeneratedUid
        OrderId id;

        String words;
    }

    @Embeddable
    static class ItemKey implements Serializable {
        @GeneratedUid
        Long id;

        int shop = 7;

        @Override
        public boolean equals(Object other) {
            return other instanceof ItemKey key && Objects.equals(id, key.id) && shop == key.shop;
        }

        @Override
        public int hashCode() {
            return Objects.hash(id, shop);
        }
    }

    @Entity(name = "item")
    static class Item {
        @EmbeddedId
        ItemKey key = new ItemKey();
    }

    static class LineKey implements Serializable {
        Long id;
        int shop;

        @Override
        public boolean equals(Object other) {
            return other instanceof LineKey key && Objects.equals(id, key.id) && shop == key.shop;
        }

        @Override
        public int hashCode() {
            return Objects.hash(id, shop);
        }
    }

    @Entity(name = "line")
    @IdClass(LineKey.class)
    static class Line {
        @Id
        @GeneratedUid
        Long id;

        @Id
        int shop = 7;
    }

    @Entity(name = "animal")
    @Inheritance(strategy = InheritanceType.TABLE_PER_CLASS)
    static class Animal {
        @Id
        @GeneratedUid
        Long id;
    }

    @Entity(name = "dog")
    static class Dog extends Animal {}

    @Entity(name = "quoted")
    @Table(name = "`Order, v1.0`")
    static class Quoted {
        @Id
        @GeneratedUid
        @Column(name = "`Key`")
        Long id;
    }

    @ParameterizedTest
    @EnumSource
    void intFieldsAreFilled(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Pet.class, SEGMENT)) {
            Pet pet = saving.save(factory, new Pet());

            assertThat(List.of(pet.id, pet.tag)).containsExactlyInAnyOrder(1, 2);
        }
    }

    @Test
    void intFieldEndsItsCounterAtTheLargestInt() {
        try (SessionFactory factory = Factories.open(database, Pet.class, SEGMENT, "uid.start=2147483646")) {
            Saving.PERSIST.save(factory, new Pet());

            assertThatThrownBy(() -> Saving.PERSIST.save(factory, new Pet())).hasMessageContaining("max-id");
        }
    }

    @Test
    void limitAboveTheLargestIntIsRefused() {
        assertThatThrownBy(() -> Factories.open(database, Pet.class, SEGMENT, "uid.max-id=3000000000"))
                .hasStackTraceContaining("uid.max-id=3000000000 is above 2147483647");
    }

    @Test
    void intFieldOfATimeBasedGeneratorIsReportedBeforeItsColumn() {
        assertThatThrownBy(() -> Factories.open(database, Pet.class))
                .hasStackTraceContaining("Pet.id has 32 bits")
                .hasStackTraceContaining("uid.type=segment");
    }

    @ParameterizedTest
    @EnumSource
    void typedIdIsFilled(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Purchase.class, SEGMENT)) {
            saving.save(factory, new Purchase());

            assertThat(saving.save(factory, new Purchase()).id).isEqualTo(new OrderId(2L));
        }
        assertThat(database.sql("SELECT number FROM purchase ORDER BY 1")).containsExactly("1", "2");
    }

    @ParameterizedTest
    @EnumSource
    void partOfAnEmbeddedKeyIsFilled(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Item.class, SEGMENT)) {
            saving.save(factory, new Item());

            assertThat(saving.save(factory, new Item()).key.id).isEqualTo(2);
        }
        assertThat(database.sql("SELECT id || '/' || shop FROM item ORDER BY 1"))
                .containsExactly("1/7", "2/7");
    }

    @ParameterizedTest
    @EnumSource
    void partOfAnIdClassIsFilled(Saving saving) {
        try (SessionFactory factory = Factories.open(database, Line.class, SEGMENT)) {
            saving.save(factory, new Line());

            assertThat(saving.save(factory, new Line()).id).isEqualTo(2);
        }
        assertThat(database.sql("SELECT id || '/' || shop FROM line ORDER BY 1"))
                .containsExactly("1/7", "2/7");
    }

    @ParameterizedTest
    @EnumSource
    void partOfAKeyThatIsSetIsKept(Saving saving) {
        Item item = new Item();
        item.key.id = 40L;
        try (SessionFactory factory = Factories.open(database, Item.class, SEGMENT)) {
            saving.save(factory, item);
        }
        assertThat(database.sql("SELECT id FROM item")).containsExactly("40");
    }

    static Stream<Arguments> tablesWithARow() {
        return Stream.of(
                Arguments.of(Purchase.class, "purchase", "number"),
                Arguments.of(Item.class, "item", "id"),
                Arguments.of(Line.class, "line", "id"),
                Arguments.of(Dog.class, "animal", "id"),
                Arguments.of(Dog.class, "dog", "id"),
                Arguments.of(Quoted.class, "\"Order, v1.0\"", "\"Key\""));
    }

    @ParameterizedTest
    @MethodSource("tablesWithARow")
    void counterThatWouldRepeatAKeyIsRefused(Class<?> entity, String table, String column) {
        database.sql("CREATE TABLE " + table + " (" + column + " BIGINT)", "INSERT INTO " + table + " VALUES (77)");

        assertThatThrownBy(() -> Factories.open(
                        database,
                        entity,
                        entity == Dog.class ? Animal.class : entity,
                        SEGMENT,
                        "hibernate.hbm2ddl.auto=none"))
                .hasStackTraceContaining(table + "." + column + " has IDs up to 77");
    }
}
