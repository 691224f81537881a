package io.github.uidkit.spring.internal.web;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.github.uidkit.error.UidSettingsException;
import io.github.uidkit.generator.PublicIds;
import io.github.uidkit.layout.UidFormat;
import io.github.uidkit.spring.UidPublic;
import io.github.uidkit.spring.UidString;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ObjectUtils;

/** Turns the IDs in a {@code @UidString} or {@code @UidPublic} value into text and back, whatever holds them. */
record IdText(UidFormat format, @Nullable PublicIds tokens, Class<?> type) {
    /** For a writer or a reader that has yet to be told its property. */
    static final IdText PLAIN = new IdText(UidFormat.DECIMAL, null, Long.class);

    static IdText of(
            @Nullable UidString text, @Nullable UidPublic hidden, @Nullable PublicTokens wired, ResolvableType type) {
        unfit(type, hidden != null).ifPresent(why -> {
            throw new UidSettingsException((hidden == null ? "@UidString " : "@UidPublic ") + why);
        });
        if (hidden == null) {
            return new IdText(text == null ? UidFormat.DECIMAL : text.value(), null, type.toClass());
        }
        PublicTokens tokens = Optional.ofNullable(wired)
                .or(PublicTokens.LIVE::newest)
                .orElseThrow(
                        () -> new UidSettingsException(
                                "@UidPublic needs the application's uid.secret, and no application with the starter is running. Start one."));
        return new IdText(UidFormat.DECIMAL, tokens.named(hidden.value()), type.toClass());
    }

    /** Whether a property has only {@code @Uid}, and is either no long or has a {@code @JsonFormat} of its own. */
    static boolean isLeftToJackson(
            Function<Class<? extends Annotation>, @Nullable Annotation> annotations, Class<?> type) {
        return annotations.apply(UidString.class) == null
                && annotations.apply(UidPublic.class) == null
                && ((type != long.class && type != Long.class) || annotations.apply(JsonFormat.class) != null);
    }

    /**
     * Why a type cannot be converted, as the rest of a sentence. Only a long can be a public ID. A type that is not known
     * yet, as a generic superclass's key is not, passes.
     */
    static Optional<String> unfit(ResolvableType type, boolean hidden) {
        Class<?> raw = type.toClass();
        if (type.isArray()) {
            return unfit(type.getComponentType(), hidden);
        }
        if (Collection.class.isAssignableFrom(raw) || raw == Optional.class) {
            return unfit(
                    raw == Optional.class
                            ? type.getGeneric()
                            : type.asCollection().getGeneric(),
                    hidden);
        }
        boolean fits =
                hidden ? raw == long.class || raw.isAssignableFrom(Long.class) : !Map.class.isAssignableFrom(raw);
        return fits
                ? Optional.empty()
                : Optional.of("cannot convert a " + raw.getSimpleName()
                        + ". Put it on a long or a Long, or on an array, collection or Optional of them.");
    }

    /** A string, or a list of them. */
    @Nullable
    Object write(@Nullable Object value) {
        if (value instanceof Collection<?> ids) {
            return ids.stream().map(this::write).toList();
        }
        if (value instanceof Optional<?> optional) {
            return write(optional.orElse(null));
        }
        if (ObjectUtils.isArray(value)) {
            return write(Arrays.asList(ObjectUtils.toObjectArray(value)));
        }
        if (tokens != null && value != null) {
            return tokens.encode(Long.parseLong(value.toString()));
        }
        return value == null
                ? null
                : value instanceof Long id && format != UidFormat.DECIMAL ? format.format(id) : value.toString();
    }

    /** Takes what JSON binds to without a type. */
    @Nullable
    Object read(@Nullable Object json) {
        return DefaultConversionService.getSharedInstance().convert(numbers(json), type);
    }

    /** A null is a primitive's zero, as it is without the annotation. */
    @Nullable
    Object nothing() {
        return type == long.class ? (Object) 0L : type == Optional.class ? Optional.empty() : null;
    }

    private @Nullable Object numbers(@Nullable Object json) {
        if (json instanceof List<?> items && type != long.class && type != Long.class) {
            return new ArrayList<>(items.stream().map(this::numbers).toList());
        }
        if (json instanceof Number && (format != UidFormat.DECIMAL || tokens != null)) {
            throw new IllegalArgumentException(json + " is a JSON number. Send the ID as the string that it came as.");
        }
        return json == null || json.equals("") ? nothing() : (Object) parse(json.toString());
    }

    /** A decimal value may be negative, as a parent of -1 is. */
    long parse(String text) {
        if (tokens != null) {
            return tokens.decode(text);
        }
        return format == UidFormat.DECIMAL && text.startsWith("-")
                ? -format.parse(text.substring(1))
                : format.parse(text);
    }
}
