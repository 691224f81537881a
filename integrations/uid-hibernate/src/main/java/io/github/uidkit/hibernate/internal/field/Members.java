package io.github.uidkit.hibernate.internal.field;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reflection without checked exceptions. A search covers private members and superclasses, the subclass first. */
public final class Members {
    private Members() {}

    private interface Access {
        @Nullable
        Object run() throws ReflectiveOperationException;
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.iterate(type, each -> each != null && each != Object.class, Class::getSuperclass);
    }

    static Stream<Field> fields(Class<?> type) {
        return lineage(type).flatMap(each -> Stream.of(each.getDeclaredFields()));
    }

    static Stream<Method> methods(Class<?> type) {
        return lineage(type).flatMap(each -> Stream.of(each.getDeclaredMethods()));
    }

    public static Optional<Field> field(Class<?> type, String name) {
        return fields(type).filter(field -> field.getName().equals(name)).findFirst();
    }

    public static Optional<Method> method(Class<?> type, String name, Class<?>... parameters) {
        return methods(type)
                .filter(method ->
                        method.getName().equals(name) && Arrays.equals(method.getParameterTypes(), parameters))
                .findFirst();
    }

    /** Asks by name, since the annotation's library may be absent. */
    public static boolean has(AnnotatedElement element, String annotation) {
        return Stream.of(element.getAnnotations())
                .map(Annotation::annotationType)
                .anyMatch(type -> type.getName().equals(annotation));
    }

    public static @Nullable Object get(Field field, Object owner) {
        field.setAccessible(true);
        return run(() -> field.get(owner));
    }

    public static void set(Field field, Object owner, @Nullable Object value) {
        field.setAccessible(true);
        run(() -> {
            field.set(owner, value);
            return null;
        });
    }

    public static @Nullable Object call(Method method, Object owner, @Nullable Object... arguments) {
        method.setAccessible(true);
        return run(() -> method.invoke(owner, arguments));
    }

    public static Object create(Constructor<?> constructor, @Nullable Object... arguments) {
        constructor.setAccessible(true);
        return Objects.requireNonNull(run(() -> constructor.newInstance(arguments)));
    }

    private static @Nullable Object run(Access access) {
        try {
            return access.run();
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException own ? own : new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
