package io.github.uidkit.hibernate.internal.field;

import static java.util.Objects.requireNonNull;

import io.github.uidkit.error.UidSettingsException;
import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A property that has {@code @Uid} or {@code @GeneratedUid} on its field or its getter.
 *
 * @param keyPath the path of the field that holds its key; empty if it has none
 * @param target the field, or else the setter, that takes its value; null if it has neither
 * @param inner if its type is a record with one component, which is a typed ID, that component's accessor
 */
public record UidProperty(
        Member annotated,
        Class<? extends Annotation> annotation,
        String name,
        Class<?> type,
        String generator,
        String keyPath,
        @Nullable Member target,
        @Nullable Method inner) {

    private static final ClassValue<List<UidProperty>> BY_CLASS = new ClassValue<>() {
        @Override
        protected List<UidProperty> computeValue(Class<?> type) {
            Map<String, UidProperty> found = new LinkedHashMap<>();
            Stream.<Member>concat(Members.fields(type), Members.methods(type).filter(method -> !method.isBridge()))
                    .filter(member -> annotationOf(member).isPresent())
                    .map(UidProperty::at)
                    .forEach(property -> found.putIfAbsent(
                            property.target instanceof Field field ? field.toString() : property.name, property));
            return List.copyOf(found.values());
        }
    };

    /** The properties of a class and of its superclasses. */
    public static List<UidProperty> of(Class<?> type) {
        return BY_CLASS.get(type);
    }

    public static Optional<UidProperty> named(Class<?> type, String name) {
        return of(type).stream().filter(each -> each.name.equals(name)).findFirst();
    }

    private static Optional<Annotation> annotationOf(Member member) {
        return Stream.of(((AnnotatedElement) member).getAnnotations())
                .filter(each -> each.annotationType().isAnnotationPresent(Fills.class))
                .findFirst();
    }

    public static UidProperty at(Member member) {
        Annotation mark = annotationOf(member).orElseThrow();
        Class<?> type = member instanceof Field field ? field.getType() : ((Method) member).getReturnType();
        String name = member instanceof Method getter ? propertyOf(getter) : member.getName();
        Member target = member instanceof Method getter ? targetOf(getter, name) : member;
        RecordComponent[] components = type.getRecordComponents();
        return new UidProperty(
                member,
                mark.annotationType(),
                name,
                type,
                text(mark, "value"),
                text(mark, "key"),
                Modifier.isStatic(member.getModifiers()) ? null : target,
                components != null && components.length == 1 ? components[0].getAccessor() : null);
    }

    private static String text(Annotation mark, String element) {
        return (String) requireNonNull(
                Members.call(Members.method(mark.annotationType(), element).orElseThrow(), mark));
    }

    private static String propertyOf(Method getter) {
        String name = getter.getName().replaceFirst("^get(?=\\p{Lu})", "");
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }

    private static @Nullable Member targetOf(Method getter, String name) {
        String setter = "set" + Character.toUpperCase(name.charAt(0)) + name.substring(1);
        Class<?> owner = getter.getDeclaringClass();
        Stream<Field> fields = Members.fields(owner)
                .filter(field -> field.getName().equals(name) && field.getType() == getter.getReturnType());
        Stream<Method> setters = Members.methods(owner)
                .filter(method -> method.getName().equals(setter)
                        && List.of(method.getParameterTypes()).equals(List.of(getter.getReturnType())));
        return getter.getParameterCount() > 0
                ? null
                : Stream.<Member>concat(fields, setters).findFirst().orElse(null);
    }

    /** The boxed type of the ID itself, which for a typed ID is that of its component. */
    Class<?> idType() {
        return MethodType.methodType(inner == null ? type : inner.getReturnType())
                .wrap()
                .returnType();
    }

    /** The ID in one of its values, which is the value itself unless that is a typed ID. */
    public @Nullable Object idIn(@Nullable Object value) {
        return inner == null || value == null ? value : Members.call(inner, value);
    }

    /** What a generator gave, as a value of the property's type. */
    Object valueOf(Object id) {
        Object typed = idType() == String.class ? id.toString() : idType() == Integer.class ? narrow((Long) id) : id;
        if (inner == null) {
            return typed;
        }
        List<Class<?>> canonical = List.of(inner.getReturnType());
        return Members.create(
                Stream.of(type.getDeclaredConstructors())
                        .filter(each -> List.of(each.getParameterTypes()).equals(canonical))
                        .findFirst()
                        .orElseThrow(),
                typed);
    }

    private Object narrow(long id) {
        if (id > Integer.MAX_VALUE) {
            throw refuse("holds at most " + Integer.MAX_VALUE + ", but generator \"" + generator + "\" gave " + id
                    + ". Make it a Long, or give it a counter of its own.");
        }
        return (int) id;
    }

    /** Zero is empty in a {@code Long} too, since Kotlin classes often start a key at {@code Long? = 0}. */
    public boolean isEmpty(@Nullable Object value) {
        Object id = idIn(value);
        return id == null || id.equals("") || id.equals(0L) || id.equals(0) || ReturnedNumbers.contains(id);
    }

    public void requireTarget() {
        if (target == null) {
            throw refuse(
                    "is never filled: it is static, or a method with no field or setter of its name. Put the annotation on an instance field or its getter.");
        }
    }

    /** Sets it in place, even in a final field, as Hibernate does. */
    void write(Object owner, @Nullable Object value) {
        requireTarget();
        if (target instanceof Field field) {
            Members.set(field, owner, value);
        } else if (target instanceof Method setter) {
            Members.call(setter, owner, value);
        }
    }

    public boolean belongsTo(@Nullable Object owner) {
        return annotated.getDeclaringClass().isInstance(owner);
    }

    /** Its present value. */
    public @Nullable Object read(Object owner) {
        return target instanceof Field field
                ? Members.get(field, owner)
                : annotated instanceof Method getter ? Members.call(getter, owner) : null;
    }

    /**
     * Its key, as text. Hibernate sets a {@code @TenantId} only when it inserts, so the session's tenant stands in for that.
     *
     * @param owner null if the row is inserted with no object, as HQL does it
     */
    String key(@Nullable Object owner, SavingTransaction transaction) {
        return findKey(owner, transaction)
                .orElseThrow(() -> new IllegalArgumentException(this + " takes its key from " + keyPath
                        + (owner == null
                                ? ", and this insert has no object that holds it. Give the field its value in the insert."
                                : ", which is null. Set that before the insert.")));
    }

    /** The same, but empty if the key is null. */
    Optional<String> findKey(@Nullable Object owner, SavingTransaction transaction) {
        if (keyPath.isEmpty()) {
            return Optional.of("");
        }
        Object key = owner;
        Class<?> holder = annotated.getDeclaringClass();
        for (String step : keyPath.split("\\.", -1)) {
            Field field = Members.field(key == null ? holder : key.getClass(), step)
                    .orElseThrow(() -> refuse("takes its key from " + keyPath + ", but there is no field " + step
                            + ". Correct the name."));
            key = key == null ? null : Members.get(field, key);
            if (key == null && Members.has(field, "org.hibernate.annotations.TenantId")) {
                key = transaction.tenant();
            }
            holder = field.getType();
        }
        return Optional.ofNullable(key).map(Object::toString);
    }

    public boolean isFinal() {
        return target instanceof Field field && Modifier.isFinal(field.getModifiers());
    }

    public UidSettingsException refuse(String why) {
        return new UidSettingsException(this + " " + why);
    }

    @Override
    public String toString() {
        return "The @" + annotation.getSimpleName() + " field "
                + annotated.getDeclaringClass().getName() + "." + name;
    }
}
